package io.dstream.sinks.jdbc.internal;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether values, as they are printed, go unchanged into a column. A database would round many without a word. */
final class ValueFit {
    final Type to;
    final TargetColumn target;
    /** Whether a value need not be parsed to know that the type holds it. */
    final boolean isPlain;

    private final Type from;
    private final ValueParser parser;
    private final ColumnBuffer parsed;

    ValueFit(Type from, TargetColumn target) {
        this.from = from;
        this.to = target.column().plainType();
        this.target = target;
        this.parser = new ValueParser(to);
        this.parsed = ColumnBuffer.of(to);
        this.isPlain = to.equals(Type.STRING) || (from.equals(to) && !to.hasUnit() && !to.equals(Type.DATE));
    }

    /** Tells whether values of the one type can mean those of the other. Text is read as any type, and any is text. */
    boolean isPossible() {
        return from.equals(Type.STRING)
                || to.equals(Type.STRING)
                || from.kind() == to.kind()
                || (isNumeric(from) && isNumeric(to))
                || (isClockReading(from) && isClockReading(to));
    }

    private static boolean isNumeric(Type type) {
        return type.isNumber() || type.isDecimal();
    }

    private static boolean isClockReading(Type type) {
        return type.kind() == Type.Kind.DATE || type.kind() == Type.Kind.TIMESTAMP;
    }

    /** Returns why a value does not fit, or null if it does. */
    @Nullable
    String problemWith(String text) {
        return isPlain || staysTheSame(text)
                ? target.limit().problemWith(text)
                : "it would not stay the same. Round, truncate or convert it first";
    }

    private boolean staysTheSame(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (!parser.parse(bytes, 0, bytes.length)) {
            return false;
        }
        double stored = parser.doubleValue();
        return to.isFloat()
                ? !Double.isFinite(stored)
                        || ColumnLimit.number(text)
                                .filter(number -> keeps(to, stored, number))
                                .isPresent()
                : parser.longValue() % target.resolution() == 0;
    }

    /** A float keeps a number if it is that number, as for 2^60, or prints as it, as for 0.1. */
    static boolean keeps(Type type, double stored, BigDecimal number) {
        return number.compareTo(new BigDecimal(stored)) == 0
                || number.compareTo(new BigDecimal(Column.of(type, stored).text(0))) == 0;
    }

    /** Returns the stored form of the value that was last found to fit, unless this is plain. */
    long longValue() {
        return parser.longValue();
    }

    /** Returns a value that fits, as {@link Column#getObject} does. */
    Object box(String text) {
        if (to.equals(Type.STRING)) {
            return text;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        parsed.clear();
        parser.append(bytes, 0, bytes.length, parsed);
        return Objects.requireNonNull(parsed.column().getObject(0));
    }
}
