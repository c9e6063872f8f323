package io.dstream.transforms.compare;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Counts the differences between rows that have been paired, and keeps the first. */
final class Tally {
    DuplicateKeys leftDuplicates = DuplicateKeys.NONE;
    DuplicateKeys rightDuplicates = DuplicateKeys.NONE;
    long changedBoundaries;
    long firstChangedBoundary;
    boolean onlyOrderDiffers;

    private final Columns columns;
    private final EqualOptions options;

    private final long[] changedCells;
    private final LargestDifference[] largest;
    private final List<Difference> differences = new ArrayList<>();
    private long changedRows;
    private long leftOnlyRows;
    private long rightOnlyRows;

    Tally(Columns columns, EqualOptions options) {
        this.columns = columns;
        this.options = options;
        changedCells = new long[columns.values.size()];
        largest = new LargestDifference[changedCells.length];
        Arrays.setAll(largest, column -> new LargestDifference());
    }

    void add(RowPairs pairs, ChangedCells changed, long pairsBefore) {
        for (int column = 0; column < changedCells.length; column++) {
            addCells(column, pairs, changed.in(column));
        }
        for (int pair = changed.differing.nextSetBit(0); pair >= 0; pair = changed.differing.nextSetBit(pair + 1)) {
            switch (pairs.change(pair)) {
                case CHANGED -> changedRows++;
                case LEFT_ONLY -> leftOnlyRows++;
                case RIGHT_ONLY -> rightOnlyRows++;
            }
            if (hasRoom()) {
                keep(pairs, changed, pair, options.isByPosition() ? pairsBefore + pair + 1 : 0);
            }
        }
    }

    private void addCells(int index, RowPairs pairs, BitSet cells) {
        ColumnPair column = columns.values.get(index);
        Column left = pairs.left.column(column.position());
        Column right = pairs.right.column(column.position());
        changedCells[index] += cells.cardinality();
        for (int pair = cells.nextSetBit(0); pair >= 0; pair = cells.nextSetBit(pair + 1)) {
            largest[index].offer(column.equality(), left, pairs.leftRows[pair], right, pairs.rightRows[pair]);
        }
    }

    private void keep(RowPairs pairs, ChangedCells changed, int pair, long row) {
        Side side = pairs.firstSide(pair);
        String key = Contrast.row(columns.keys, pairs.chunk(side), pairs.row(side, pair));
        if (!pairs.isWhole(pair)) {
            String values = Contrast.row(columns.values, pairs.chunk(side), pairs.row(side, pair));
            differences.add(new Difference(pairs.change(pair), row, key, "", side.of(values, ""), side.of("", values)));
        }
        for (int index = 0; index < changedCells.length && hasRoom(); index++) {
            if (changed.in(index).get(pair)) {
                ColumnPair column = columns.values.get(index);
                Column left = cell(pairs, Side.LEFT, column, pair);
                Column right = cell(pairs, Side.RIGHT, column, pair);
                differences.add(new Difference(
                        Change.CHANGED,
                        row,
                        key,
                        column.name(),
                        Contrast.show(left, right),
                        Contrast.show(right, left)));
            }
        }
    }

    private static Column cell(RowPairs pairs, Side side, ColumnPair column, int pair) {
        int row = pairs.row(side, pair);
        return pairs.chunk(side).column(column.position()).slice(row, row + 1);
    }

    private boolean hasRoom() {
        return differences.size() < options.keptDifferences;
    }

    EqualReport report(long leftRows, long rightRows) {
        List<ColumnChanges> changes = new ArrayList<>();
        for (int index = 0; index < changedCells.length; index++) {
            changes.add(new ColumnChanges(columns.values.get(index).name(), changedCells[index], largest[index].get()));
        }
        return new EqualReport(
                leftRows,
                rightRows,
                columns.differences.sentences,
                changedRows,
                leftOnlyRows,
                rightOnlyRows,
                changes,
                leftDuplicates,
                rightDuplicates,
                changedBoundaries,
                firstChangedBoundary,
                onlyOrderDiffers,
                changedRows + leftOnlyRows + rightOnlyRows == 0 ? List.of() : unlikeTypes(),
                differences);
    }

    private List<String> unlikeTypes() {
        List<String> hints = new ArrayList<>();
        for (ColumnPair column : columns.compared()) {
            Field left = columns.schema(Side.LEFT).field(column.position());
            Field right = columns.schema(Side.RIGHT).field(column.position());
            if (column.equality().hasUnlikeParts() && !left.isTextForWantOfValues() && !right.isTextForWantOfValues()) {
                String remarks = Messages.visible((left.remark() + " " + right.remark()).strip());
                String types = SchemaDifferences.types(column.name(), left.type(), right.type());
                hints.add((types + ", which are never equal. Convert one side. " + remarks).strip());
            }
        }
        return hints;
    }
}
