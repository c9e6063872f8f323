package io.dstream.transforms.internal.function.scalar;

import io.dstream.Column;
import io.dstream.ListColumn;
import io.dstream.RecordColumn;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.Arrays;

/**
 * {@code hash(x)}. Values that compare as equal hash alike, so that a sample chosen by it stays the same when a column
 * turns from integers to floats. Users keep such samples, so the numbers must never change.
 */
public final class HashFunction {
    private static final long FNV_OFFSET = 0xCBF29CE484222325L;
    private static final long FNV_PRIME = 0x100000001B3L;

    private HashFunction() {}

    public static void hash(KernelCall batch) {
        hash(batch.argument(0), batch.longs(), batch.size());
    }

    private static void hash(ValueVector values, long[] out, int size) {
        Type type = values.type();
        if (values.column() instanceof ListColumn lists) {
            hashLists(lists, out);
        } else if (values.column() instanceof RecordColumn records) {
            hashRecords(records, out);
        } else if (type.isDecimal()) {
            hashDecimals(values, out, size);
        } else if (type.isHeldAsBytes()) {
            for (int row = 0; row < size; row++) {
                out[row] = mix(digest(values.bytes(), values.start(row), values.end(row)));
            }
        } else if (type.isFloat()) {
            for (int row = 0; row < size; row++) {
                out[row] = mix(digest(values.doubleAt(row)));
            }
        } else {
            // Times count nanoseconds, wrapping around.
            long scale = TypeRules.isTime(type)
                    ? TypeRules.ticksPerDay(Type.DURATION.withUnit(TickUnit.NANOS)) / TypeRules.ticksPerDay(type)
                    : 1;
            for (int row = 0; row < size; row++) {
                out[row] = mix(values.longAt(row) * scale);
            }
        }
    }

    private static void hashLists(ListColumn lists, long[] out) {
        long[] parts = hashParts(lists.elements());
        for (int row = 0; row < lists.size(); row++) {
            out[row] = FNV_OFFSET;
            for (int element = lists.start(row); element < lists.end(row); element++) {
                out[row] = mix(out[row] ^ parts[element]);
            }
        }
    }

    private static void hashRecords(RecordColumn records, long[] out) {
        Arrays.fill(out, 0, records.size(), FNV_OFFSET);
        for (int field = 0; field < records.type().fields().size(); field++) {
            long[] parts = hashParts(records.field(field));
            for (int row = 0; row < records.size(); row++) {
                out[row] = mix(out[row] ^ parts[row]);
            }
        }
    }

    /** Returns the hashes of elements or of a field, with 0 for a null. */
    private static long[] hashParts(Column column) {
        long[] parts = new long[column.size()];
        hash(ValueVector.of(column), parts, parts.length);
        for (int row = 0; column.mayHaveNulls() && row < parts.length; row++) {
            parts[row] = column.isNull(row) ? 0 : parts[row];
        }
        return parts;
    }

    private static void hashDecimals(ValueVector decimals, long[] out, int size) {
        int scale = decimals.type().scale();
        Int128 value = new Int128();
        for (int row = 0; row < size; row++) {
            boolean isInteger =
                    decimals.unscaledAt(row, value).truncate(scale) && (value.fitsLong() || value.high() == 0);
            out[row] = mix(
                    isInteger
                            ? value.low()
                            : digest(decimals.unscaledAt(row, value).toDouble(scale)));
        }
    }

    private static long digest(double value) {
        boolean isInteger = value == Math.rint(value) && value >= -0x1p63 && value < 0x1p64;
        return isInteger ? ExactNumbers.toLong(value) : Double.doubleToLongBits(value);
    }

    /** FNV-1a. */
    private static long digest(byte[] bytes, int start, int end) {
        long digest = FNV_OFFSET;
        for (int position = start; position < end; position++) {
            digest = (digest ^ (bytes[position] & 0xFF)) * FNV_PRIME;
        }
        return digest;
    }

    /** One step of SplitMix64, which gives each long a result of its own. */
    public static long mix(long value) {
        long bits = value + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
