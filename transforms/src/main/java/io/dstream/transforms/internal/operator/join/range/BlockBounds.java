package io.dstream.transforms.internal.operator.join.range;

import io.dstream.Chunk;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Tells which left rows may have a match in each block of some right rows, which are in the order of the first bound. */
public final class BlockBounds {
    private final Bound[] bounds;
    private final KeyEncoder[] leftKeys;
    private final KeyEncoder[] rightKeys;
    private final Selection rights = new Selection();

    /** Those with a row that has no null bound. */
    private final List<Block> blocks = new ArrayList<>();

    /** The encoded values of a block. The lower a value, the more left rows admit it. */
    private static final class Block {
        final int number;

        // For each bound: the least value, and the least in this block or any before.
        final long[][] least;
        final long[][] leastSoFar;

        long[] greatestFirst = {};

        Block(int number, long[][] least, long[][] leastSoFar) {
            this.number = number;
            this.least = least;
            this.leastSoFar = leastSoFar;
        }
    }

    public BlockBounds(List<Bound> bounds) {
        this.bounds = bounds.toArray(Bound[]::new);
        this.leftKeys = bounds.stream()
                .map(bound -> new KeyEncoder(List.of(bound.leftOrder())))
                .toArray(KeyEncoder[]::new);
        this.rightKeys = bounds.stream()
                .map(bound -> new KeyEncoder(List.of(bound.rightOrder())))
                .toArray(KeyEncoder[]::new);
    }

    /** Takes the next rows, which are of the latest block or of a new one. */
    public void addRights(int number, Chunk rows) {
        rights.selectAll(rows.size());
        for (Bound bound : bounds) {
            rights.removeNulls(rows.column(bound.right()));
        }
        if (rights.size() == 0) {
            return;
        }
        long[][] least = new long[bounds.length][];
        Arrays.setAll(least, index -> leastOf(rightKeys[index].encode(rows)));
        if (blocks.isEmpty() || latest().number != number) {
            blocks.add(new Block(number, least.clone(), (blocks.isEmpty() ? least : latest().leastSoFar).clone()));
        }
        lower(latest().least, least);
        lower(latest().leastSoFar, least);
        if (bounds.length > 0) {
            latest().greatestFirst = rightKeys[0].copy(rights.get(rights.size() - 1));
        }
    }

    private Block latest() {
        return blocks.get(blocks.size() - 1);
    }

    private long[] leastOf(KeyEncoder keys) {
        int best = rights.get(0);
        for (int at = 1; at < rights.size(); at++) {
            best = keys.compare(rights.get(at), keys, best) < 0 ? rights.get(at) : best;
        }
        return keys.copy(best);
    }

    private static void lower(long[][] values, long[][] others) {
        Arrays.setAll(
                values, index -> Arrays.compare(others[index], values[index]) < 0 ? others[index] : values[index]);
    }

    /**
     * Adds some left rows to the selection of each block of which they may admit a row.
     *
     * @param isOneEnough whether a row that is sure to admit one needs no further blocks
     */
    public void route(Chunk rows, Selection lefts, boolean isOneEnough, Selection[] byBlock) {
        for (int index = 0; index < bounds.length; index++) {
            lefts.removeNulls(rows.column(bounds[index].left()));
            leftKeys[index].encode(rows);
        }
        for (int at = 0; at < lefts.size(); at++) {
            int row = lefts.get(at);
            for (int index = lastWithinFirst(row);
                    index >= 0 && admitsSecond(row, blocks.get(index).leastSoFar);
                    index--) {
                Block block = blocks.get(index);
                if (admitsSecond(row, block.least)) {
                    byBlock[block.number].add(row);
                    if (isOneEnough && admits(row, 0, block.greatestFirst)) {
                        break;
                    }
                }
            }
        }
    }

    /** Returns the last block with a row that meets the first bound, or -1. */
    private int lastWithinFirst(int row) {
        int low = bounds.length == 0 ? blocks.size() : 0;
        for (int high = blocks.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (admits(row, 0, blocks.get(middle).least[0])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    private boolean admitsSecond(int row, long[][] values) {
        return values.length < 2 || admits(row, 1, values[1]);
    }

    private boolean admits(int row, int bound, long[] value) {
        return leftKeys[bound].compare(row, value) >= (bounds[bound].isStrict() ? 1 : 0);
    }
}
