package io.dstream.transforms.compare;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.BitSet;

/** Finds the rows in which two columns of the same size differ, in one loop for each pairing of types. */
final class ChangedCells {
    private ChangedCells() {}

    /** Replaces the contents of {@code changed} by those rows. */
    static void find(Column left, Column right, EqualOptions options, BitSet changed) {
        changed.clear();
        compareStored(left, right, changed);
        if (left.mayHaveNulls() || right.mayHaveNulls()) {
            for (int row = 0; row < left.size(); row++) {
                if (left.isNull(row) || right.isNull(row)) {
                    changed.set(row, left.isNull(row) != right.isNull(row));
                }
            }
        }
        Tolerance.forgive(left, right, options, changed);
    }

    /** What this says of a null is arbitrary. */
    private static void compareStored(Column left, Column right, BitSet changed) {
        Type leftType = left.type();
        Type rightType = right.type();
        if (leftType.equals(rightType) || (leftType.isFloat() && rightType.isFloat())) {
            compareAlike(left, right, changed);
        } else if (leftType.isInteger() && rightType.isInteger()) {
            compareIntegers((LongColumn) left, (LongColumn) right, changed);
        } else if (leftType.isInteger() && rightType.isFloat()) {
            compareWithFloats((LongColumn) left, (DoubleColumn) right, changed);
        } else if (leftType.isFloat() && rightType.isInteger()) {
            compareWithFloats((LongColumn) right, (DoubleColumn) left, changed);
        } else if (leftType.kind() == rightType.kind()) {
            compareAcrossUnits((LongColumn) left, (LongColumn) right, changed);
        } else {
            changed.set(0, left.size());
        }
    }

    private static void compareAlike(Column left, Column right, BitSet changed) {
        for (int row = 0; row < left.size(); row++) {
            if (!left.sameKey(row, right, row)) {
                changed.set(row);
            }
        }
    }

    private static void compareIntegers(LongColumn left, LongColumn right, BitSet changed) {
        boolean topBitsMeanTheSame = isUint64(left) == isUint64(right);
        for (int row = 0; row < left.size(); row++) {
            if (left.raw(row) != right.raw(row) || (left.raw(row) < 0 && !topBitsMeanTheSame)) {
                changed.set(row);
            }
        }
    }

    private static void compareWithFloats(LongColumn integers, DoubleColumn floats, BitSet changed) {
        boolean unsigned = isUint64(integers);
        for (int row = 0; row < integers.size(); row++) {
            long integer = integers.raw(row);
            double value = floats.raw(row);
            // Taking 2^64 from a float in the upper half of uint64 is exact, and gives the long that stores it.
            boolean same = (unsigned && integer < 0)
                    ? (value >= 0x1p63 && isExactly(value - 0x1p64, integer))
                    : isExactly(value, integer);
            if (!same) {
                changed.set(row);
            }
        }
    }

    private static boolean isExactly(double value, long integer) {
        return value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63 && (long) value == integer;
    }

    private static void compareAcrossUnits(LongColumn left, LongColumn right, BitSet changed) {
        TickUnit leftUnit = left.type().unit();
        TickUnit rightUnit = right.type().unit();
        for (int row = 0; row < left.size(); row++) {
            if (leftUnit.seconds(left.raw(row)) != rightUnit.seconds(right.raw(row))
                    || leftUnit.nanos(left.raw(row)) != rightUnit.nanos(right.raw(row))) {
                changed.set(row);
            }
        }
    }

    private static boolean isUint64(Column column) {
        return column.type().kind() == Type.Kind.UINT64;
    }
}
