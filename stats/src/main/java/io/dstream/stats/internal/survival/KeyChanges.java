package io.dstream.stats.internal.survival;

import io.dstream.Chunk;
import io.dstream.internal.hash.KeyEncoder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells where some columns of a stream change their values, across the edges of chunks. */
final class KeyChanges {
    private final KeyEncoder keys;
    private long @Nullable [] before;

    /** Watches the first so many columns. */
    KeyChanges(int columns) {
        this.keys = KeyEncoder.of(IntStream.range(0, columns).toArray());
    }

    /** Moves on to the next chunk. */
    void advance(Chunk chunk) {
        if (keys.size() > 0) {
            before = keys.copy(keys.size() - 1);
        }
        keys.encode(chunk);
    }

    /** Tells whether a row differs from the one before it, as the first of all does. */
    boolean isAt(int row) {
        return row > 0 ? keys.compare(row, keys, row - 1) != 0 : before == null || keys.compare(0, before) != 0;
    }
}
