package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.RowException;
import io.dstream.RowWork;
import io.dstream.Schema;
import io.dstream.transforms.step.RowStage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive row stages, run as one.
 *
 * <p>A bad row fails only after the rows before it have been read. So the first bad row is the one reported, and a
 * {@code head} that stops short of it succeeds, wherever the chunks happen to be cut.
 */
public final class FusedStages implements RowWork {
    private final List<RowStage> stages;
    private final List<BitSet> wanted;

    /** The rows that have entered each stage in finished chunks. */
    private final long[] rowsBefore;

    // For the profile, over all chunks and passes.
    private final AtomicLongArray totalRows;
    private final AtomicLongArray totalNanos;

    /** Takes the stages and the columns wanted of each. */
    public FusedStages(List<RowStage> stages, List<BitSet> wanted) {
        this.stages = stages;
        this.wanted = wanted;
        this.rowsBefore = new long[stages.size()];
        this.totalRows = new AtomicLongArray(stages.size());
        this.totalNanos = new AtomicLongArray(stages.size());
    }

    public int size() {
        return stages.size();
    }

    /** Returns the rows that have entered a stage, in all passes. */
    long rowsInto(int stage) {
        return totalRows.get(stage);
    }

    /** Returns the time spent in a stage, on all threads. */
    long nanosIn(int stage) {
        return totalNanos.get(stage);
    }

    @Override
    public Schema schema() {
        return stages.get(stages.size() - 1).schema();
    }

    @Override
    public Lane newLane() {
        return new FusedLane();
    }

    @Override
    public void rewind() {
        Arrays.fill(rowsBefore, 0);
    }

    private final class FusedLane implements Lane {
        private final List<UnaryOperator<Chunk>> functions = new ArrayList<>();
        private final int[] rowsIn = new int[stages.size()];
        private @Nullable RowException failure;
        private int failedStage;

        FusedLane() {
            for (int stage = 0; stage < stages.size(); stage++) {
                functions.add(stages.get(stage).newFunction(wanted.get(stage)));
            }
        }

        @Override
        public Chunk apply(Chunk chunk) {
            failure = null;
            Chunk result = chunk;
            for (int stage = 0; stage < functions.size(); stage++) {
                rowsIn[stage] = result.size();
                long start = System.nanoTime();
                result = applyUpToFirstBadRow(stage, result);
                totalNanos.addAndGet(stage, System.nanoTime() - start);
                totalRows.addAndGet(stage, rowsIn[stage]);
            }
            return result;
        }

        private Chunk applyUpToFirstBadRow(int stage, Chunk chunk) {
            Chunk rows = chunk;
            while (rows.size() > 0) {
                try {
                    return functions.get(stage).apply(rows);
                } catch (RowException bad) {
                    failure = bad;
                    failedStage = stage;
                    rows = rows.slice(0, (int) bad.row());
                }
            }
            return Chunk.empty(stages.get(stage).schema());
        }

        @Override
        public void finish() {
            if (failure != null) {
                throw failure.at(rowsBefore[failedStage] + failure.row());
            }
            for (int stage = 0; stage < rowsIn.length; stage++) {
                rowsBefore[stage] += rowsIn[stage];
            }
        }
    }
}
