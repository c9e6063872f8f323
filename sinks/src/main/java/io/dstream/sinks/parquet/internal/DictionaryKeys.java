package io.dstream.sinks.parquet.internal;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.internal.text.Words;

/** A long for each value, by which a dictionary finds it: the bits of a number, a short text itself, or else a hash. */
final class DictionaryKeys {
    private static final long SCRAMBLER = 0xD6E8_FEB8_6659_FD93L;

    private DictionaryKeys() {}

    /** Fills an array, and tells whether none of the keys is a hash. No hash is the key of a short text. */
    static boolean of(Column values, long[] keys) {
        if (values instanceof StringColumn text) {
            return ofText(text, keys);
        }
        if (values instanceof LongColumn longs) {
            ofLongs(longs, keys);
        } else {
            ofDoubles((DoubleColumn) values, keys);
        }
        return true;
    }

    static boolean isHash(long keyOfText) {
        return keyOfText < 0;
    }

    private static void ofLongs(LongColumn values, long[] keys) {
        for (int row = 0; row < values.size(); row++) {
            keys[row] = values.raw(row);
        }
    }

    private static void ofDoubles(DoubleColumn values, long[] keys) {
        for (int row = 0; row < values.size(); row++) {
            keys[row] = Double.doubleToRawLongBits(values.raw(row));
        }
    }

    private static boolean ofText(StringColumn values, long[] keys) {
        long signs = 0;
        for (int row = 0; row < values.size(); row++) {
            int start = values.start(row);
            int length = values.end(row) - start;
            keys[row] = length < Long.BYTES ? pack(values.bytes(), start, length) : hash(values.bytes(), start, length);
            signs |= keys[row];
        }
        return !isHash(signs);
    }

    private static long pack(byte[] bytes, int start, int length) {
        long word = 0;
        if (start + Long.BYTES <= bytes.length) {
            word = Words.read(bytes, start) & ((1L << (length * Byte.SIZE)) - 1);
        } else {
            for (int index = 0; index < length; index++) {
                word |= (bytes[start + index] & 0xFFL) << (index * Byte.SIZE);
            }
        }
        return word | ((long) length << (Long.SIZE - Byte.SIZE));
    }

    private static long hash(byte[] bytes, int start, int length) {
        int lastWord = start + length - Long.BYTES;
        long hash = length * SCRAMBLER;
        for (int position = start; position < lastWord; position += Long.BYTES) {
            hash = mix(hash ^ Words.read(bytes, position));
        }
        return mix(mix(hash ^ Words.read(bytes, lastWord))) | Long.MIN_VALUE;
    }

    private static long mix(long word) {
        long product = word * SCRAMBLER;
        return product ^ (product >>> Integer.SIZE);
    }
}
