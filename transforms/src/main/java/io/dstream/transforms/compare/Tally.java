package io.dstream.transforms.compare;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the differences between rows that have been aligned, and keeps the first. */
final class Tally {
    private final EqualOptions options;
    private final List<String> schemaDifferences;
    private final List<ColumnPair> pairs = new ArrayList<>();
    private final List<Difference> differences = new ArrayList<>();
    private final BitSet changedInChunk = new BitSet();
    private long changedRows;
    private long changedBoundaries;
    private long firstChangedBoundary;

    Tally(Schema left, Schema right, EqualOptions options) {
        this.options = options;
        this.schemaDifferences = SchemaDifferences.between(left, right, options.strictTypes());
        for (String name : SchemaDifferences.sharedNames(left, right)) {
            pairs.add(new ColumnPair(name, left.position(name), right.position(name)));
        }
    }

    /** Compares two chunks of the same size. */
    void addCells(Chunk left, Chunk right, long rowsBefore) {
        changedInChunk.clear();
        for (ColumnPair pair : pairs) {
            ChangedCells.find(left.column(pair.left), right.column(pair.right), options, pair.changedInChunk);
            pair.changedCells += pair.changedInChunk.cardinality();
            changedInChunk.or(pair.changedInChunk);
        }
        changedRows += changedInChunk.cardinality();
        for (int row = changedInChunk.nextSetBit(0); row >= 0 && hasRoom(); row = changedInChunk.nextSetBit(row + 1)) {
            keepDifferences(left, right, row, rowsBefore);
        }
    }

    private void keepDifferences(Chunk left, Chunk right, int row, long rowsBefore) {
        for (ColumnPair pair : pairs) {
            if (pair.changedInChunk.get(row) && hasRoom()) {
                Column leftValues = left.column(pair.left);
                Column rightValues = right.column(pair.right);
                differences.add(new Difference(
                        rowsBefore + row + 1,
                        pair.name,
                        Contrast.show(leftValues, rightValues, row),
                        Contrast.show(rightValues, leftValues, row)));
            }
        }
    }

    private boolean hasRoom() {
        return differences.size() < options.keptDifferences();
    }

    /** Counts a row, from 0, that starts a segment on only one side. */
    void addBoundary(long row) {
        if (changedBoundaries++ == 0) {
            firstChangedBoundary = row + 1;
        }
    }

    EqualReport report(long leftRows, long rightRows) {
        Map<String, Long> changedCells = new LinkedHashMap<>();
        for (ColumnPair pair : pairs) {
            if (pair.changedCells > 0) {
                changedCells.put(pair.name, pair.changedCells);
            }
        }
        return new EqualReport(
                leftRows,
                rightRows,
                schemaDifferences,
                changedRows,
                changedCells,
                changedBoundaries,
                firstChangedBoundary,
                differences);
    }

    private static final class ColumnPair {
        final String name;
        final int left;
        final int right;
        final BitSet changedInChunk = new BitSet();
        long changedCells;

        ColumnPair(String name, int left, int right) {
            this.name = name;
            this.left = left;
            this.right = right;
        }
    }
}
