package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.BitSet;
import java.util.List;

/** Finds out whether the rows that differ by position are the same rows in another order, without a second read. */
final class ReorderDetector implements AutoCloseable {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final ComparedColumns columns;
    private final Run run;
    private final DeferredRows changed;
    private final KeyEncoder leftKeys;
    private final KeyEncoder rightKeys;
    private long changedRows;
    private boolean isRuledOut;

    /** The hashes of the left rows less those of the right. Unless that is 0, nothing need be sorted to know better. */
    private long balance;

    ReorderDetector(ComparedColumns columns, Run run) {
        int[] exact = columns.values.stream()
                .filter(column ->
                        column.equality().sortsAlike() && !column.equality().isTolerant())
                .mapToInt(ColumnPair::position)
                .toArray();
        this.columns = columns;
        this.run = run;
        this.changed = new DeferredRows(columns, run);
        this.leftKeys = KeyEncoder.of(exact);
        this.rightKeys = KeyEncoder.of(exact);
    }

    /** Stops keeping rows, since the tables differ in length. */
    void ruleOut() {
        isRuledOut = true;
    }

    void add(RowPairs pairs, BitSet differing) {
        if (isRuledOut || differing.isEmpty()) {
            return;
        }
        balance += hashes(leftKeys, Side.LEFT, pairs, differing) - hashes(rightKeys, Side.RIGHT, pairs, differing);
        changedRows += differing.cardinality();
        for (int pair = differing.nextSetBit(0), end; pair >= 0; pair = differing.nextSetBit(end)) {
            end = differing.nextClearBit(pair);
            changed.add(pairs, pair, end - pair);
        }
    }

    private static long hashes(KeyEncoder keys, Side side, RowPairs pairs, BitSet differing) {
        if (pairs.row(side, 0) == RowPairs.NONE) {
            return 0;
        }
        keys.encode(pairs.chunk(side).slice(0, pairs.size));
        long sum = 0;
        for (int pair = differing.nextSetBit(0); pair >= 0; pair = differing.nextSetBit(pair + 1)) {
            sum += hash(keys, pair);
        }
        return sum;
    }

    private static long hash(KeyEncoder keys, int row) {
        long hash = 0;
        for (int at = keys.starts[row]; at < keys.starts[row + 1]; at++) {
            hash = (hash + keys.words[at]) * MIXER;
            hash ^= hash >>> Integer.SIZE;
        }
        return hash;
    }

    boolean explainsAll() {
        if (isRuledOut || changedRows < 2 || balance != 0) {
            return false;
        }
        try (UnpairedRows leftovers = new UnpairedRows(columns, List.of(), run)) {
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
