package io.dstream.expr;

import io.dstream.Column;
import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Messages;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns Java values into expressions. Those that the language has no literal for are made from their text. */
final class Literals {
    private static final int NANOS_PER_MICRO = 1000;

    private Literals() {}

    static Expr of(@Nullable Object value) {
        if (value == null || value instanceof Boolean || value instanceof String) {
            return literal((Serializable) value);
        }
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return literal(((Number) value).longValue());
        }
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Double.isFinite(number) ? literal(number) : spelt(value, Type.FLOAT64);
        }
        if (value instanceof BigInteger integer && fits64Bits(integer)) {
            return integer.bitLength() < Long.SIZE ? literal(integer.longValue()) : literal(integer);
        }
        if (value instanceof BigDecimal decimal) {
            int scale = Math.max(decimal.scale(), 0);
            return spelt(value, Type.decimal(Math.max(decimal.precision() - decimal.scale(), 0) + scale, scale));
        }
        if (value instanceof byte[] || value instanceof ByteBuffer) {
            return Expr.call("from_hex", literal(Column.of(Type.BINARY, value).text(0)));
        }
        if (value instanceof UUID id) {
            return literal(id.toString());
        }
        return ofTime(value instanceof OffsetDateTime time ? time.toInstant() : value);
    }

    /** Returns a float as it was written, keeping for the sake of decimals the digits that a double would lose. */
    static Expr ofFloat(String text, double nearest) {
        BigDecimal written = nearest == 0 ? BigDecimal.ZERO : new BigDecimal(text).stripTrailingZeros();
        boolean losesDigits =
                written.precision() > Doubles.KEPT_DIGITS && written.compareTo(BigDecimal.valueOf(nearest)) != 0;
        return literal(losesDigits ? written.setScale(Math.max(written.scale(), 1)) : (Serializable) nearest);
    }

    /** Tells whether an integer is an int64 or a uint64. */
    static boolean fits64Bits(BigInteger integer) {
        return integer.bitLength() <= (integer.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
    }

    private static Expr ofTime(Object value) {
        if (value instanceof LocalDate) {
            return spelt(value, Type.DATE);
        }
        if (value instanceof LocalTime time) {
            return spelt(value, Type.TIME.withUnit(unitFor(time.get(ChronoField.NANO_OF_SECOND))));
        }
        if (value instanceof LocalDateTime timestamp) {
            return spelt(value, Type.TIMESTAMP.withUnit(unitFor(timestamp.get(ChronoField.NANO_OF_SECOND))));
        }
        if (value instanceof Instant instant) {
            return spelt(value, Type.INSTANT.withUnit(unitFor(instant.get(ChronoField.NANO_OF_SECOND))));
        }
        if (value instanceof Duration duration) {
            return spelt(value, Type.DURATION.withUnit(unitFor(duration.toNanosPart())));
        }
        throw new PlanException(Messages.quote(value.toString()) + ", of "
                + value.getClass().getName()
                + ", cannot be a literal. Give a Boolean, a String, a Double, an integer"
                + " of up to 64 bits, a BigDecimal, a byte[], a UUID, a LocalDate, a LocalTime, a LocalDateTime, an Instant,"
                + " an OffsetDateTime or a Duration.");
    }

    private static TickUnit unitFor(int nanos) {
        return nanos % NANOS_PER_MICRO == 0 ? TickUnit.MICROS : TickUnit.NANOS;
    }

    private static Expr spelt(Object value, Type type) {
        return literal(value.toString()).cast(type);
    }

    private static Expr literal(@Nullable Serializable value) {
        return new Expr(new Node.Literal(value), List.of());
    }
}
