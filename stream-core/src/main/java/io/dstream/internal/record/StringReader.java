package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.StringColumn;
import io.dstream.internal.text.Words;
import org.jspecify.annotations.Nullable;

/** Reads text, and gives the same string again for a short one that repeats, as codes and categories do. */
final class StringReader implements ValueReader {
    private static final int SLOT_BITS = 8;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final long[] keys = new long[1 << SLOT_BITS];
    private final @Nullable String[] strings = new String[1 << SLOT_BITS];

    @Override
    public @Nullable String read(Column column, int row) {
        StringColumn text = (StringColumn) column;
        int length = text.end(row) - text.start(row);
        if (length >= Long.BYTES) {
            return text.get(row);
        }
        // A bit above the bytes marks their end, so no two texts share a key, and none has that of a free slot.
        long end = 1L << (length * Byte.SIZE);
        long key = end | (Words.readPadded(text.bytes(), text.start(row)) & (end - 1));
        int slot = (int) ((key * MIXER) >>> (Long.SIZE - SLOT_BITS));
        if (keys[slot] == 0) {
            keys[slot] = key;
            strings[slot] = text.get(row);
        }
        return keys[slot] == key ? strings[slot] : text.get(row);
    }
}
