package io.dstream.transforms.internal.operator.join.range;

import io.dstream.Chunk;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyEncoder;
import java.util.BitSet;
import java.util.List;

/** Tells which left rows may have a match in each block of some right rows, which are in the order of the first bound. */
public final class BlockBounds {
    private final List<Bound> bounds;
    private final KeyEncoder[] leftKeys;
    private final KeyEncoder[] rightKeys;

    /** For each block and bound, the encoded value that is easiest to admit. */
    private final long[][][] least;

    /** For each block, the value of the first bound that is hardest to admit. */
    private final long[][] greatest;

    /** The blocks with a row that has no null bound. */
    private final BitSet usable = new BitSet();

    private final Selection rights = new Selection();

    public BlockBounds(List<Bound> bounds, int blocks) {
        this.bounds = bounds;
        this.leftKeys = bounds.stream()
                .map(bound -> new KeyEncoder(List.of(bound.leftOrder())))
                .toArray(KeyEncoder[]::new);
        this.rightKeys = bounds.stream()
                .map(bound -> new KeyEncoder(List.of(bound.rightOrder())))
                .toArray(KeyEncoder[]::new);
        this.least = new long[blocks][bounds.size()][0];
        this.greatest = new long[blocks][0];
    }

    /** Takes the next rows of a block. */
    public void addRights(int block, Chunk rows) {
        rights.selectAll(rows.size());
        bounds.forEach(bound -> rights.removeNulls(rows.column(bound.right())));
        if (rights.size() == 0) {
            return;
        }
        for (int index = 0; index < rightKeys.length; index++) {
            KeyEncoder keys = rightKeys[index].encode(rows);
            int best = rights.get(0);
            for (int at = 1; at < rights.size(); at++) {
                best = keys.compare(rights.get(at), keys, best) < 0 ? rights.get(at) : best;
            }
            if (!usable.get(block) || keys.compare(best, least[block][index]) < 0) {
                least[block][index] = keys.copy(best);
            }
            if (index == 0) {
                greatest[block] = keys.copy(rights.get(rights.size() - 1));
            }
        }
        usable.set(block);
    }

    /** Turns to some left rows, once all right ones have been added, and unselects those with a null bound. */
    public void startLefts(Chunk rows, Selection lefts) {
        for (int index = 0; index < leftKeys.length; index++) {
            lefts.removeNulls(rows.column(bounds.get(index).left()));
            leftKeys[index].encode(rows);
        }
    }

    /**
     * Selects those of them that may admit a row of a block.
     *
     * @param isOneEnough whether those that are sure to do so need no further blocks, and are taken out of the left rows
     */
    public void select(int block, Selection lefts, boolean isOneEnough, Selection selected) {
        selected.clear();
        long[][] easiest = least[block];
        long[] hardest = greatest[block];
        if (!usable.get(block)) {
            return;
        }
        lefts.keepIf(row -> {
            for (int index = 0; index < easiest.length; index++) {
                if (!admits(row, index, easiest[index])) {
                    return true;
                }
            }
            selected.add(row);
            return !(isOneEnough && admits(row, 0, hardest));
        });
    }

    private boolean admits(int row, int bound, long[] value) {
        return leftKeys[bound].compare(row, value) >= (bounds.get(bound).isStrict() ? 1 : 0);
    }
}
