package io.dstream.transforms.segment;

import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.ValueParser;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/**
 * The longest pause in a column that starts no segment.
 *
 * @param column the column of numbers or times
 * @param length the pause, in seconds if it is a duration
 * @param isDuration whether it is for times rather than numbers
 */
record Gap(String column, BigDecimal length, boolean isDuration) implements Serializable {
    private static final BigDecimal MAX_UNSIGNED = new BigDecimal(Long.toUnsignedString(-1));
    private static final int NANO_DIGITS = 9;

    Gap {
        if (length.signum() < 0) {
            throw new PlanException("The gap in " + Messages.quote(column) + " must not be negative.");
        }
    }

    static Gap of(String column, Duration length) {
        BigDecimal fraction = BigDecimal.valueOf(length.toNanosPart(), NANO_DIGITS);
        return new Gap(column, BigDecimal.valueOf(length.toSeconds()).add(fraction), true);
    }

    static Gap parse(String column, String text) {
        try {
            return new Gap(column, new BigDecimal(text), false);
        } catch (NumberFormatException notANumber) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            ValueParser durations = new ValueParser(Type.DURATION.withUnit(TickUnit.NANOS));
            if (!durations.parse(bytes, 0, bytes.length)) {
                throw new PlanException("A gap must be a number, or a duration of fixed length such as 30s, 5m or 2d,"
                        + " not " + Messages.quote(text) + ".");
            }
            return of(column, Duration.ofNanos(durations.longValue()));
        }
    }

    /** Returns the position of the column, or throws if this is no gap for its type. */
    int positionIn(Schema schema) {
        Field field = schema.field(column);
        boolean isTime = field.type().hasUnit() || field.type().kind() == Type.Kind.DATE;
        boolean isNumber = field.type().isNumber()
                || (field.type().isDecimal() && !field.type().isHeldAsBytes());
        if (isDuration ? !isTime : !isNumber) {
            String advice = isTime ? "Give the gap a unit, as in 30s or 5m." : "Convert the column first.";
            throw new TypeException(
                    "A gap that is " + (isDuration ? "a duration needs times" : "a number needs numbers") + ", but "
                            + Messages.quote(field.name()) + " is "
                            + field.type().withArticle() + ". "
                            + (isNumber ? "Give the gap without a unit." : advice),
                    field);
        }
        return schema.position(column);
    }

    /** Returns the whole steps of a type held as longs that fit in the pause, as an unsigned number. */
    long ticksOf(Type type) {
        BigDecimal ticks = type.hasUnit()
                ? length.multiply(BigDecimal.valueOf(type.unit().perSecond()))
                : length.scaleByPowerOfTen(type.scale());
        long whole = ticks.compareTo(BigDecimal.ONE) < 0
                ? 0
                : ticks.min(MAX_UNSIGNED).longValue();
        return type.kind() == Type.Kind.DATE
                ? Long.divideUnsigned(whole, Duration.ofDays(1).toSeconds())
                : whole;
    }

    String describe() {
        return "a gap in " + column + " over "
                + (isDuration ? length.stripTrailingZeros().toPlainString() + "s" : length);
    }
}
