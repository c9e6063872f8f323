package io.dstream.transforms.internal.operator.join.range;

import io.dstream.Chunk;
import io.dstream.transforms.internal.operator.join.table.JoinIndex;
import io.dstream.transforms.internal.operator.join.table.RowsByKey;

/** All rows of a key, in their order, for a join without bounds. */
public final class KeyCandidates implements Candidates {
    private final RowsByKey groups;
    private int[] keys = {};
    private int place;
    private int end;

    public KeyCandidates(RowsByKey groups) {
        this.groups = groups;
    }

    @Override
    public void prepare(Chunk rows, int[] numbers) {
        keys = numbers;
    }

    @Override
    public void start(int row) {
        end = groups.start(keys[row] + 1);
        place = keys[row] == JoinIndex.ABSENT ? end : groups.start(keys[row]);
    }

    @Override
    public boolean hasNext() {
        return place < end;
    }

    @Override
    public int next(int[] heldRows, int from, int to) {
        int count = Math.min(end - place, to - from);
        groups.copyRows(place, heldRows, from, count);
        place += count;
        return from + count;
    }
}
