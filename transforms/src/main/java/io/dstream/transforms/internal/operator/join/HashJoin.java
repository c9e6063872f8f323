package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.internal.operator.join.table.JoinIndex;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A join of which one side is a table in memory. The rows of the other side probe it on the workers that made them, and then the
 * table's own rows come out that the probes have left over.
 */
final class HashJoin {
    private final JoinPlan plan;
    private final JoinTable table;
    private final boolean holdsLeft;
    private final MatchCounts counts;
    private final MorselOperator probe;

    HashJoin(JoinPlan plan, JoinTable table, boolean holdsLeft, MatchCounts counts) {
        this.plan = plan;
        this.table = table;
        this.holdsLeft = holdsLeft;
        this.counts = counts;
        this.probe = plan.condition() == null
                ? new ProbeOperator(plan, table, holdsLeft, counts)
                : new ConditionOperator(plan, table, holdsLeft, counts);
    }

    /** Returns what becomes of the rows of the other side, in their order. */
    Dstream probe(Dstream rows) {
        return MorselScan.append(rows, probe, plan.run());
    }

    /** Returns, once all rows have probed, the held right rows that none of them matched, with their own columns. */
    Dstream unmatchedRight(Schema schema) {
        return selectByHits(schema, plan.right().keys(), true, false);
    }

    /** Returns, once all rows have probed, the result for the held left rows that come out alone. It also counts all of them. */
    Dstream remainingLeft() {
        JoinType type = plan.joinType();
        boolean keepsMatched = !type.pairsRows() && !type.keepsUnmatchedLeft();
        return plan.leftAlone(
                selectByHits(plan.left().schema(), plan.left().keys(), type.keepsUnmatchedLeft(), keepsMatched));
    }

    private Dstream selectByHits(Schema schema, int[] positions, boolean keepsUnmatched, boolean keepsMatched) {
        Supplier<UnaryOperator<Chunk>> selector = () -> {
            JoinIndex.Finder finder = plan.condition() == null ? table.newFinder(positions) : HashJoin::rowNumbers;
            ChunkBuffer buffer = new ChunkBuffer(schema);
            return rows -> {
                int[] keys = finder.find(rows);
                int withNone = 0;
                int withSeveral = 0;
                int kept = 0;
                for (int row = 0; row < rows.size(); row++) {
                    int hits = table.hits(keys[row]);
                    withNone += hits == 0 ? 1 : 0;
                    withSeveral += hits > 1 ? 1 : 0;
                    keys[kept] = row;
                    kept += (hits == 0 ? keepsUnmatched : keepsMatched) ? 1 : 0;
                }
                if (holdsLeft) {
                    counts.add(rows, withNone, withSeveral);
                }
                return buffer.gather(rows, keys, kept);
            };
        };
        Dstream held = table.scan();
        if (plan.condition() != null) {
            Schema numbered = ColumnNames.withOwn(schema, "(held row)", Type.INT64);
            held = MorselScan.append(held, new RowNumberOperator(numbered), plan.run());
        }
        return MorselScan.append(held, new RowOperator(schema, selector), plan.run());
    }

    /** Under a condition, the rows of one key differ in their hits, so those go by the numbers in a last column. */
    private static int[] rowNumbers(Chunk rows) {
        int first = (int) ((LongColumn) rows.column(rows.schema().size() - 1)).raw(0);
        return IntStream.range(first, first + rows.size()).toArray();
    }
}
