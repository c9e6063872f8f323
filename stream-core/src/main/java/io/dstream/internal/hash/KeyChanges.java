package io.dstream.internal.hash;

import io.dstream.Chunk;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a stream whose key differs from that of the row before. */
public final class KeyChanges {
    private final KeyEncoder keys;
    private long @Nullable [] last;
    private boolean[] changes = {};

    /** Watches some columns. */
    public KeyChanges(List<SortKey> columns) {
        this.keys = new KeyEncoder(columns);
    }

    /** Watches the first so many columns. */
    public static KeyChanges ofFirst(int columns) {
        return new KeyChanges(SortKey.ascending(IntStream.range(0, columns).toArray()));
    }

    /** Tells for each row of the next chunk, which has some, whether its key is a new one. The array is used again. */
    public boolean[] next(Chunk chunk) {
        keys.encode(chunk);
        if (changes.length < chunk.size()) {
            changes = new boolean[chunk.size() + chunk.size() / 4];
        }
        changes[0] = last == null || keys.compare(0, last) != 0;
        for (int row = 1; row < chunk.size(); row++) {
            changes[row] = keys.compare(row, keys, row - 1) != 0;
        }
        last = keys.copy(chunk.size() - 1);
        return changes;
    }

    /** Goes back to before the first row. */
    public void forget() {
        last = null;
    }
}
