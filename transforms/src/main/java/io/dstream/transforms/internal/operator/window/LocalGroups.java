package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.Scratch;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.SortKey;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers the groups of a chunk that has all of their rows, from 0 in order of first appearance. For one thread. */
final class LocalGroups {
    private final @Nullable HashedKeys keys;
    private final @Nullable KeyHashTable table;
    private int[] numbers = {};
    private int count;

    LocalGroups(Schema schema, int[] keys, Run run) {
        this.keys = keys.length == 0 ? null : new HashedKeys(withinSegments(schema, keys));
        this.table = keys.length == 0 ? null : new KeyHashTable(run);
    }

    /** Returns some keys, led by the segment numbers if there are any, at positions as {@link SortKey} counts them. */
    static int[] withinSegments(Schema schema, int[] keys) {
        return schema.isSegmented()
                ? IntStream.concat(IntStream.of(schema.size()), IntStream.of(keys))
                        .toArray()
                : keys;
    }

    /** Returns the group of each row. The array is used again. */
    int[] of(Chunk chunk) {
        if (keys != null && table != null) {
            table.clear();
            int[] found = table.add(keys.encode(chunk).partition(1), 0);
            count = table.size();
            return found;
        }
        numbers = Scratch.atLeast(numbers, chunk.size());
        if (chunk.schema().isSegmented()) {
            LongColumn segments = chunk.segments();
            for (int row = 1; row < chunk.size(); row++) {
                numbers[row] = numbers[row - 1] + (segments.raw(row) == segments.raw(row - 1) ? 0 : 1);
            }
        }
        count = numbers[chunk.size() - 1] + 1;
        return numbers;
    }

    /** Returns how many groups the latest chunk has. */
    int count() {
        return count;
    }
}
