package io.dstream.internal.record;

import io.dstream.Field;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The digits that the decimals and times in one component have been seen to need, at any depth. */
final class DigitEvidence {
    private static final int NANOS_PER_MICRO = 1000;

    private final Type type;
    private final List<DigitEvidence> children;
    private boolean hasValues;
    private boolean hasNanos;
    private int leastScale = Integer.MAX_VALUE;
    private int mostScale;
    private long wholeDigits;

    /** Starts with the type that the component has if nothing is known. */
    DigitEvidence(Type type) {
        this.type = type;
        this.children = parts(type).stream().map(DigitEvidence::new).toList();
    }

    /** Tells whether values can change a type. */
    static boolean matters(Type type) {
        return type.isDecimal() || type.hasUnit() || parts(type).stream().anyMatch(DigitEvidence::matters);
    }

    private static List<Type> parts(Type type) {
        return type.kind() == Type.Kind.LIST
                ? List.of(type.element())
                : type.fields().stream().map(Field::type).toList();
    }

    /** Takes a value as {@link RecordMapping#get} gives it. */
    void add(@Nullable Object value) {
        if (value == null) {
            return;
        }
        hasValues = true;
        if (value instanceof BigDecimal number) {
            leastScale = Math.min(leastScale, Math.max(number.scale(), 0));
            mostScale = Math.max(mostScale, number.scale());
            wholeDigits = Math.max(wholeDigits, number.signum() == 0 ? 0 : (long) number.precision() - number.scale());
        } else if (type.hasUnit()) {
            int nanos = value instanceof Duration span
                    ? span.toNanosPart()
                    : ((TemporalAccessor) value).get(ChronoField.NANO_OF_SECOND);
            hasNanos |= nanos % NANOS_PER_MICRO != 0;
        } else if (type.kind() == Type.Kind.LIST) {
            ((List<?>) value).forEach(children.get(0)::add);
        } else if (type.kind() == Type.Kind.RECORD) {
            for (int index = 0; index < children.size(); index++) {
                children.get(index)
                        .add(((Map<?, ?>) value).get(type.fields().get(index).name()));
            }
        }
    }

    /** Returns the type for the values. If more are to come and these show no rule, it leaves room for finer ones. */
    Type type(boolean hasSeenAll) {
        if (type.isDecimal()) {
            boolean isKnown = hasValues && (hasSeenAll || leastScale == mostScale);
            int scale = isKnown ? mostScale : Math.max(mostScale, type.scale());
            return Type.decimal(Type.MAX_PRECISION, (int)
                    Math.max(0, Math.min(scale, Type.MAX_PRECISION - wholeDigits)));
        }
        if (type.hasUnit()) {
            return hasNanos || (!hasValues && !hasSeenAll) ? type.withUnit(TickUnit.NANOS) : type;
        }
        if (type.kind() == Type.Kind.RECORD) {
            return Type.recordOf(IntStream.range(0, children.size())
                    .mapToObj(index -> new Field(
                            type.fields().get(index).name(), children.get(index).type(hasSeenAll)))
                    .toList());
        }
        return type.kind() == Type.Kind.LIST ? Type.listOf(children.get(0).type(hasSeenAll)) : type;
    }
}
