package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Joins left rows that are sorted by key with one {@linkplain BuildBatches batch} of right rows after another. */
final class MergeJoinOperator extends Transform {
    private final BuildBatches batches;
    private final JoinProbe probe;
    private final JoinHashTable moreRights;
    private final JoinProbe moreProbe;
    private final KeyEncoder keys;
    private final JoinType joinType;
    private final MatchCounts counts;
    private boolean started;
    private @Nullable Chunk chunk;
    private int row;

    /** The left rows at hand that have the last key of the batch, while there are more right rows to pair them with. */
    private @Nullable Chunk crowded;

    private @Nullable Dstream overflow;

    private MergeJoinOperator(
            Dstream left, BitSet leftOutput, BuildBatches batches, JoinProbe probe, JoinPlan plan, MatchCounts counts) {
        super(left, probe.schema());
        this.batches = batches;
        this.probe = probe;
        this.moreRights = batches.newTable();
        this.moreProbe = new JoinProbe(moreRights, plan, left.schema(), leftOutput, new MatchCounts());
        this.keys = KeyEncoder.of(plan.left().keys());
        this.joinType = plan.joinType();
        this.counts = counts;
    }

    static Dstream of(Dstream left, BitSet leftOutput, BuildBatches batches, JoinPlan plan, MatchCounts counts) {
        JoinProbe probe = new JoinProbe(batches.table(), plan, left.schema(), leftOutput, counts);
        return new MergeJoinOperator(left, leftOutput, batches, probe, plan, counts);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (!started) {
            started = true;
            batches.advance();
        }
        while (true) {
            Chunk joined = probe.next();
            joined = joined != null ? joined : nextWithOverflow();
            if (joined != null) {
                return joined;
            }
            if (!probeMoreRows()) {
                while (joinType.keepsUnmatchedRight() && batches.lastKey() != null) {
                    batches.advance();
                }
                return null;
            }
        }
    }

    /** Starts on the next left rows that belong to one batch, and tells whether there were any. */
    private boolean probeMoreRows() {
        if (chunk == null || row == chunk.size()) {
            chunk = nextInput();
            row = 0;
            if (chunk == null) {
                return false;
            }
            keys.encode(chunk);
        }
        long[] last = batches.lastKey();
        for (; last != null && keys.compare(row, last) > 0; last = batches.lastKey()) {
            batches.advance();
        }
        int end = row;
        int atLast = 0;
        for (; end < chunk.size() && (last == null || keys.compare(end, last) <= 0); end++) {
            atLast += last != null && batches.overflow().size() > 0 && keys.compare(end, last) == 0 ? 1 : 0;
        }
        probe.start(chunk.slice(row, end));
        crowded = atLast > 0 ? chunk.slice(end - atLast, end) : null;
        row = end;
        return true;
    }

    private @Nullable Chunk nextWithOverflow() {
        // The last row goes unmarked if its key has a null, and in a join that makes no pairs.
        if (crowded == null || !batches.table().isMatched(batches.table().size() - 1)) {
            return null;
        }
        if (overflow == null) {
            overflow = batches.overflow().rows();
        }
        Chunk joined = moreProbe.next();
        if (joined == null && overflow.next()) {
            moreRights.clear();
            moreRights.add(overflow.chunk());
            moreRights.finish();
            moreProbe.start(crowded);
            return moreProbe.next();
        }
        if (joined == null) {
            crowded = null;
            overflow = null;
        }
        return joined;
    }

    @Override
    protected void forget() {
        started = false;
        chunk = null;
        crowded = null;
        overflow = null;
        probe.stop();
        moreProbe.stop();
        counts.clear();
        batches.rewind();
    }

    @Override
    protected void release() {
        try (batches) {
            super.release();
        }
    }
}
