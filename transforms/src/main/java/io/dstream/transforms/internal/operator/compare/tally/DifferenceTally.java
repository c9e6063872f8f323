package io.dstream.transforms.internal.operator.compare.tally;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.compare.ColumnChanges;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.DuplicateKeys;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.internal.operator.compare.equality.LargestDifference;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.read.ComparisonOptions;
import io.dstream.transforms.internal.operator.compare.read.SchemaDifferences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Counts the differences between rows that have been paired, and keeps the first, and examples of each kind. */
public final class DifferenceTally {
    /** The columns of a wide table share this many examples. */
    private static final int MOST_EXAMPLES = 20_000;

    public DuplicateKeys leftDuplicates = new DuplicateKeys(0, 0, "");
    public DuplicateKeys rightDuplicates = new DuplicateKeys(0, 0, "");
    public long changedBoundaries;
    public long firstChangedBoundary;
    public boolean onlyOrderDiffers;

    private final ComparedColumns columns;
    private final ComparisonOptions options;

    private final long[] changedCells;
    private final LargestDifference[] largest;
    private final ExampleCells[] examples;
    private final List<Difference> leftOnly = new ArrayList<>();
    private final List<Difference> rightOnly = new ArrayList<>();
    private final List<Difference> differences = new ArrayList<>();
    private long changedRows;
    private long leftOnlyRows;
    private long rightOnlyRows;

    public DifferenceTally(ComparedColumns columns, ComparisonOptions options) {
        this.columns = columns;
        this.options = options;
        changedCells = new long[columns.values.size()];
        largest = new LargestDifference[changedCells.length];
        Arrays.setAll(largest, column -> new LargestDifference());
        examples = new ExampleCells[changedCells.length];
        Arrays.setAll(
                examples,
                column -> new ExampleCells(
                        Math.min(options.keptDifferences, Math.max(1, MOST_EXAMPLES / examples.length))));
    }

    public void add(RowPairs pairs, ChangedCells changed) {
        for (int column = 0; column < changedCells.length; column++) {
            addCells(column, pairs, changed.in(column));
        }
        for (int pair = changed.differing.nextSetBit(0); pair >= 0; pair = changed.differing.nextSetBit(pair + 1)) {
            switch (pairs.change(pair)) {
                case CHANGED -> changedRows++;
                case LEFT_ONLY -> leftOnlyRows++;
                case RIGHT_ONLY -> rightOnlyRows++;
            }
            if (!pairs.isWhole(pair)) {
                keepRow(pairs, pair);
            }
            for (int index = 0; hasRoom() && index < changedCells.length; index++) {
                if (changed.in(index).get(pair)) {
                    differences.add(ofCell(columns.values.get(index), pairs, pair));
                }
            }
        }
    }

    private void addCells(int index, RowPairs pairs, BitSet cells) {
        ColumnPair column = columns.values.get(index);
        Column left = pairs.left.column(column.position());
        Column right = pairs.right.column(column.position());
        changedCells[index] += cells.cardinality();
        for (int pair = cells.nextSetBit(0); pair >= 0; pair = cells.nextSetBit(pair + 1)) {
            examples[index].offer(
                    pair,
                    largest[index].offer(column.equality(), left, pairs.leftRows[pair], right, pairs.rightRows[pair]));
        }
        examples[index].finishBatch(pair -> ofCell(column, pairs, pair));
    }

    private void keepRow(RowPairs pairs, int pair) {
        Side side = pairs.firstSide(pair);
        List<Difference> kept = side.of(leftOnly, rightOnly);
        if (kept.size() < options.keptDifferences) {
            String values = ValueContrast.row(columns.values, pairs.chunk(side), pairs.row(side, pair));
            Difference row = difference(pairs, pair, "", side.of(values, ""), side.of("", values));
            kept.add(row);
            if (hasRoom()) {
                differences.add(row);
            }
        }
    }

    private Difference ofCell(ColumnPair column, RowPairs pairs, int pair) {
        Column left = column.cell(pairs.left, pairs.leftRows[pair]);
        Column right = column.cell(pairs.right, pairs.rightRows[pair]);
        return difference(pairs, pair, column.name(), ValueContrast.show(left, right), ValueContrast.show(right, left));
    }

    private Difference difference(RowPairs pairs, int pair, String column, String left, String right) {
        Side side = pairs.firstSide(pair);
        String key = ValueContrast.row(columns.keys, pairs.chunk(side), pairs.row(side, pair));
        return new Difference(
                pairs.change(pair), options.isByPosition() ? pairs.rowNumber(pair) : 0, key, column, left, right);
    }

    private boolean hasRoom() {
        return differences.size() < options.keptDifferences;
    }

    public EqualReport report(long leftRows, long rightRows) {
        List<ColumnChanges> changes = new ArrayList<>();
        List<Difference> allExamples = new ArrayList<>();
        for (int index = 0; index < changedCells.length; index++) {
            changes.add(new ColumnChanges(columns.values.get(index).name(), changedCells[index], largest[index].get()));
            allExamples.addAll(examples[index].list());
        }
        allExamples.addAll(leftOnly);
        allExamples.addAll(rightOnly);
        return new EqualReport(
                columns.terms,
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
                differences,
                allExamples);
    }

    private List<String> unlikeTypes() {
        List<String> hints = new ArrayList<>();
        for (ColumnPair column : columns.compared()) {
            Field left = columns.schema(Side.LEFT).field(column.position());
            Field right = columns.schema(Side.RIGHT).field(column.position());
            if (column.equality().hasUnlikeParts() && !Inference.isUntyped(left) && !Inference.isUntyped(right)) {
                String remarks = Messages.visible((left.remark() + " " + right.remark()).strip());
                String types = SchemaDifferences.types(column.name(), left.type(), right.type());
                hints.add((types + ", which are never equal. Convert one side. " + remarks).strip());
            }
        }
        return hints;
    }
}
