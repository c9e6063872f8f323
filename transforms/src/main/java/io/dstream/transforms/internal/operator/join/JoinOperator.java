package io.dstream.transforms.internal.operator.join;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.union.NullBuffers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The result of a join: reads the right table, has the strategy that fits it join the left rows, and adds the rest. */
final class JoinOperator extends BaseDstream {
    private final Dstream left;
    private final Dstream right;
    private final JoinPlan plan;
    private final Schema leftColumns;
    private final MatchCounts counts = new MatchCounts();
    private final NullBuffers nulls = new NullBuffers();
    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private @Nullable JoinStrategy strategy;
    private boolean leftIsDone;
    private long lastSegment;

    JoinOperator(Dstream left, Dstream right, JoinPlan plan) {
        super(plan.output());
        this.left = left;
        this.right = right;
        this.plan = plan;
        this.leftColumns = Schema.of(plan.left().schema().fields());
    }

    @Override
    protected @Nullable Chunk produce() {
        if (strategy == null) {
            strategy = HashJoin.orSpilling(left, right, plan, counts);
        }
        Chunk joined = leftIsDone ? null : strategy.nextJoined();
        if (joined != null) {
            lastSegment = schema().isSegmented() && joined.size() > 0
                    ? joined.segments().raw(joined.size() - 1)
                    : lastSegment;
            return joined.with(schema(), joined.columns());
        }
        if (!leftIsDone) {
            leftIsDone = true;
            counts.report(plan.joinType(), plan.run());
        }
        Chunk unmatched = plan.joinType().keepsUnmatchedRight() ? strategy.nextUnmatched() : null;
        return unmatched == null ? null : alone(unmatched);
    }

    /** Returns right rows with their keys in the left columns, as one last segment. */
    private Chunk alone(Chunk rights) {
        int width = plan.left().schema().size();
        int[] keys = plan.left().keys();
        Column[] columns = Arrays.copyOf(
                nulls.of(leftColumns, plan.leftOutput(), rights.size()).columns(), schema().size());
        for (int key = 0; key < keys.length; key++) {
            if (plan.request().columns().get(keys[key])) {
                columns[keys[key]] = rights.column(key);
            }
        }
        plan.rightOutput().stream()
                .forEach(position -> columns[width + position - keys.length] = rights.column(position));
        Arrays.fill(segments.resize(rights.size()), lastSegment + 1);
        return Chunk.of(schema(), rights.size(), columns, schema().isSegmented() ? segments.column() : null);
    }

    @Override
    protected void rewind() {
        leftIsDone = false;
        lastSegment = 0;
        if (strategy == null) {
            right.reset();
            left.reset();
        } else {
            strategy.rewind();
        }
    }

    @Override
    protected void release() {
        try (left;
                right) {
            if (strategy != null) {
                strategy.close();
            }
        }
    }
}
