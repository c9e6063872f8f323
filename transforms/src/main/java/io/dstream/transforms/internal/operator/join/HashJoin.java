package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.operator.join.table.JoinIndex;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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
                : new ConditionOperator(plan, table, counts);
    }

    /** Returns what becomes of the rows of the other side, in their order. */
    Dstream probe(Dstream rows) {
        return MorselScan.append(rows, probe, plan.run());
    }

    /** Returns, once all rows have probed, the held right rows that none of them matched, with their own columns. */
    Dstream unmatchedRight(Schema schema) {
        return probe instanceof ConditionOperator byRow
                ? byRow.unmatchedRight(schema)
                : selectByHits(schema, plan.right().keys(), true, false);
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
            JoinIndex.Finder finder = table.newFinder(positions);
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
        return MorselScan.append(table.scan(), new RowOperator(schema, selector), plan.run());
    }
}
