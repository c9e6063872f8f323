package io.dstream.transforms.eval;

import io.dstream.TickUnit;
import io.dstream.Type;

/**
 * {@code hash(x)}. Values that compare as equal hash alike, so that a sample chosen by it stays the same when a column
 * turns from integers to floats. Users keep such samples, so the numbers must never change.
 */
final class Hashing {
    private static final long FNV_OFFSET = 0xCBF29CE484222325L;
    private static final long FNV_PRIME = 0x100000001B3L;

    private Hashing() {}

    static void hash(Batch batch) {
        Values values = batch.argument(0);
        Type type = values.type();
        long[] out = batch.longs();
        if (type.isHeldAsBytes()) {
            for (int row = 0; row < batch.size(); row++) {
                out[row] = mix(digest(values.bytes(), values.start(row), values.end(row)));
            }
        } else if (type.isFloat()) {
            for (int row = 0; row < batch.size(); row++) {
                out[row] = mix(digest(values.doubleAt(row)));
            }
        } else {
            // Times count nanoseconds, wrapping around.
            long scale = Types.isTime(type)
                    ? Types.ticksPerDay(Type.DURATION.withUnit(TickUnit.NANOS)) / Types.ticksPerDay(type)
                    : 1;
            for (int row = 0; row < batch.size(); row++) {
                out[row] = mix(values.longAt(row) * scale);
            }
        }
    }

    private static long digest(double value) {
        boolean isInteger = value == Math.rint(value) && value >= -0x1p63 && value < 0x1p64;
        return isInteger ? Numbers.toLong(value) : Double.doubleToLongBits(value);
    }

    /** FNV-1a. */
    private static long digest(byte[] bytes, int start, int end) {
        long digest = FNV_OFFSET;
        for (int position = start; position < end; position++) {
            digest = (digest ^ (bytes[position] & 0xFF)) * FNV_PRIME;
        }
        return digest;
    }

    /** One step of SplitMix64. */
    private static long mix(long value) {
        long bits = value + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
