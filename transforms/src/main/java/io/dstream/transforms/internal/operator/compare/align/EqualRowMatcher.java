package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.spill.RowBuffer;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Pairs off as many equal rows of two multisets as can be. */
final class EqualRowMatcher {
    private static final int SAMPLE_ROWS = 2048;

    private EqualRowMatcher() {}

    /** Reads both streams, and hands over the rows that find no partner. */
    static void cancel(Dstream left, Dstream right, ComparedColumns columns, UnpairedRows leftovers, Run run) {
        List<ColumnPair> tolerant = new ArrayList<>(columns.values.stream()
                .filter(column -> column.equality().isTolerant())
                .toList());
        try (RowBuffer held = new RowBuffer(left.schema(), Request.allColumns(left.schema()), run)) {
            Dstream leftRows = left;
            if (tolerant.size() > 1) {
                while (left.next()) {
                    held.add(left.chunk());
                }
                Map<ColumnPair, Integer> steps = new HashMap<>();
                tolerant.forEach(
                        column -> steps.put(column, NearRowMatcher.canLead(column) ? steps(column, held.rows()) : -1));
                tolerant.sort(Comparator.comparing(steps::get, Comparator.reverseOrder()));
                leftRows = held.rows();
            }
            cancel(leftRows, right, columns, tolerant, leftovers, run);
        }
    }

    private static void cancel(
            Dstream left,
            Dstream right,
            ComparedColumns columns,
            List<ColumnPair> tolerant,
            UnpairedRows leftovers,
            Run run) {
        List<ColumnPair> order = new ArrayList<>(columns.compared());
        order.removeIf(column -> column.equality().isTolerant());
        tolerant.stream().filter(ColumnPair::isParsed).map(ColumnPair::oddCells).forEach(order::add);
        int exact = order.size();
        order.addAll(tolerant);
        try (SortedSide leftRows = new SortedSide(Side.LEFT, left.schema(), order, run);
                SortedSide rightRows = new SortedSide(Side.RIGHT, right.schema(), order, run)) {
            leftRows.fill(left);
            rightRows.fill(right);
            if (!tolerant.isEmpty()) {
                KeyMerge merge = new KeyMerge(leftRows.read(exact), rightRows.read(exact));
                boolean isMixed = leftRows.mixesWholeNumbersWithOthers(tolerant.get(0))
                        || rightRows.mixesWholeNumbersWithOthers(tolerant.get(0));
                new NearRowMatcher(merge, tolerant, isMixed, leftovers, MemoryBudget.of(run)).cancel();
                return;
            }
            KeyMerge merge = leftRows.matchInRanges(
                    rightRows, () -> new RangeMatcher(columns, leftRows, rightRows, false, leftovers));
            for (RowPairs pairs = new RowPairs(columns); merge.next(pairs); ) {
                for (int pair = 0; pair < pairs.size; pair++) {
                    if (!pairs.isWhole(pair)) {
                        leftovers.add(pairs, pair);
                    }
                }
            }
        }
    }

    /** Counts how many of the first values a column tells apart. The more, the fewer rows need trying against each other. */
    private static int steps(ColumnPair column, Dstream rows) {
        ColumnBuffer buffer = ColumnBuffer.of(column.equality().leftType);
        while (buffer.size() < SAMPLE_ROWS && rows.next()) {
            buffer.append(
                    rows.chunk().column(column.position()),
                    0,
                    Math.min(rows.chunk().size(), SAMPLE_ROWS - buffer.size()));
        }
        Column sample = buffer.column();
        int steps = 0;
        int last = -1;
        for (int row : IntStream.range(0, sample.size())
                .boxed()
                .sorted((a, b) -> column.equality().compare(sample, a, sample, b))
                .toList()) {
            if (last < 0 || !column.equality().holds(sample, last, sample, row)) {
                steps++;
                last = row;
            }
        }
        return steps;
    }
}
