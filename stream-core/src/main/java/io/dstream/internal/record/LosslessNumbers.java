package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads any number as the Java class that stands for a type, or as null if that would change it. */
final class LosslessNumbers {
    private final Type type;

    LosslessNumbers(Type type) {
        this.type = type;
    }

    @Nullable
    Object read(Column column, int row) {
        if (column.type().isDecimal()) {
            return fromDecimal(Decimals.get(column, row));
        }
        if (type.isDecimal()) {
            boolean isFinite = !(column instanceof DoubleColumn floats) || Double.isFinite(floats.raw(row));
            return isFinite ? fromDecimal(new BigDecimal(column.text(row))) : null;
        }
        if (column instanceof DoubleColumn floats) {
            double value = floats.raw(row);
            if (type.isFloat()) {
                return fromDouble(value);
            }
            boolean isWhole = Double.isFinite(value) && value == Math.rint(value);
            return isWhole ? fromInteger(new BigDecimal(value).toBigInteger()) : null;
        }
        long value = ((LongColumn) column).raw(row);
        boolean beyondLong = value < 0 && column.type().kind() == Type.Kind.UINT64;
        return beyondLong ? fromInteger(new BigInteger(Long.toUnsignedString(value))) : fromLong(value);
    }

    private @Nullable Object fromLong(long value) {
        if (type.isFloat()) {
            return Doubles.isSafe(value) ? fromDouble((double) value) : fromInteger(BigInteger.valueOf(value));
        }
        if (!type.holds(value)) {
            return null;
        }
        return switch (type.kind()) {
            case INT8 -> Byte.valueOf((byte) value);
            case INT16 -> Short.valueOf((short) value);
            case INT32 -> Integer.valueOf((int) value);
            case INT64 -> Long.valueOf(value);
            default -> BigInteger.valueOf(value);
        };
    }

    private @Nullable Object fromInteger(BigInteger value) {
        if (type.isFloat()) {
            double nearest = value.doubleValue();
            return new BigDecimal(nearest).toBigInteger().equals(value) ? fromDouble(nearest) : null;
        }
        if (type.kind() == Type.Kind.UINT64) {
            return value;
        }
        return value.bitLength() < Long.SIZE ? fromLong(value.longValue()) : null;
    }

    private @Nullable Object fromDouble(double value) {
        if (type.kind() == Type.Kind.FLOAT64) {
            return value;
        }
        return Double.compare((float) value, value) == 0 ? Float.valueOf((float) value) : null;
    }

    /** A float stands for the decimal that it prints as. */
    private @Nullable Object fromDecimal(BigDecimal value) {
        if (type.isDecimal()) {
            return value;
        }
        if (type.isFloat()) {
            Column nearest = Column.of(type, value);
            boolean isSame = new BigDecimal(nearest.text(0)).compareTo(value) == 0;
            return isSame ? fromDouble(nearest.asDoubles().get(0)) : null;
        }
        return value.stripTrailingZeros().scale() <= 0 ? fromInteger(value.toBigInteger()) : null;
    }
}
