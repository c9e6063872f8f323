package io.dstream.transforms.compare;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.spill.Keys;
import java.util.BitSet;
import java.util.List;

/** Finds out whether the rows that differ by position are the same rows in another order, without a second read. */
final class Reordering implements AutoCloseable {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final Columns columns;
    private final Run run;
    private final HeldRows changed;
    private final Keys leftKeys;
    private final Keys rightKeys;
    private long changedRows;
    private boolean lengthsDiffer;

    /** The hashes of the left rows less those of the right. Unless that is 0, nothing need be sorted to know better. */
    private long balance;

    Reordering(Columns columns, Run run) {
        int[] exact = columns.values.stream()
                .filter(column ->
                        column.equality().sortsAlike() && !column.equality().isTolerant())
                .mapToInt(ColumnPair::position)
                .toArray();
        this.columns = columns;
        this.run = run;
        this.changed = new HeldRows(columns, run);
        this.leftKeys = Keys.of(exact);
        this.rightKeys = Keys.of(exact);
    }

    void add(RowPairs pairs, BitSet differing) {
        lengthsDiffer |= !pairs.isWhole(0);
        if (lengthsDiffer || differing.isEmpty()) {
            return;
        }
        leftKeys.encode(pairs.left);
        rightKeys.encode(pairs.right);
        for (int pair = differing.nextSetBit(0); pair >= 0; pair = differing.nextSetBit(pair + 1)) {
            changed.add(pairs, pair);
            changedRows++;
            balance += hash(leftKeys.copy(pair)) - hash(rightKeys.copy(pair));
        }
    }

    private static long hash(long[] words) {
        long hash = 0;
        for (long word : words) {
            hash = (hash + word) * MIXER;
            hash ^= hash >>> Integer.SIZE;
        }
        return hash;
    }

    boolean explainsAll() {
        if (lengthsDiffer || changedRows < 2 || balance != 0) {
            return false;
        }
        try (Leftovers leftovers = new Leftovers(columns, List.of(), run)) {
            changed.cancelEqual(leftovers);
            return !leftovers.paired().left().hasRow();
        } catch (ResourceException tooCostly) {
            // The comparison stands without this hint.
            return false;
        }
    }

    @Override
    public void close() {
        changed.close();
    }
}
