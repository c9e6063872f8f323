package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Monitor;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts and times the source and the steps of one scan, if the run's monitor wants that. */
final class PlanProfiler {
    private final Run run;
    private final List<String> names = new ArrayList<>();
    private final @Nullable FusedStages fused;

    /** One after the source with its fused stages, and one after each other stage. */
    private final List<MeterOperator> meters = new ArrayList<>();

    PlanProfiler(Object source, List<Step> steps, @Nullable FusedStages fused, Run run) {
        this.run = run;
        this.fused = fused;
        if (run.settings().monitor().wantsProfile()) {
            names.add(source.toString());
            steps.forEach(step -> names.add(step.describe()));
        }
    }

    /** Returns the next stream of the scan, metered. */
    Dstream meter(Dstream stream) {
        if (names.isEmpty()) {
            return stream;
        }
        MeterOperator meter = new MeterOperator(stream, meters.isEmpty());
        meters.add(meter);
        return meter;
    }

    private void report() {
        Monitor monitor = run.settings().monitor();
        int onWorkers = fused == null ? 0 : fused.size();
        for (int index = 0; index < names.size(); index++) {
            MeterOperator after = meters.get(Math.max(index - onWorkers, 0));
            long rows = fused != null && index < onWorkers ? fused.rowsInto(index) : after.rows;
            long nanos = after.nanos;
            long spilled = index > 0 && index <= onWorkers ? 0 : after.spilled;
            if (index > onWorkers) {
                nanos -= meters.get(index - onWorkers - 1).nanos;
                spilled -= meters.get(index - onWorkers - 1).spilled;
            } else if (fused != null && index > 0) {
                nanos = fused.nanosIn(index - 1);
            }
            monitor.profile(names.get(index), rows, Duration.ofNanos(Math.max(nanos, 0)), spilled);
        }
    }

    private final class MeterOperator extends Transform {
        private final Dstream input;
        private final boolean reports;
        private long rows;

        // Of all that comes before it.
        private long nanos;
        private long spilled;

        MeterOperator(Dstream input, boolean reports) {
            super(input, input.schema());
            this.input = input;
            this.reports = reports;
        }

        @Override
        protected @Nullable Chunk produce() {
            long start = System.nanoTime();
            long spilledBefore = MemoryBudget.of(run).spilled();
            Chunk chunk = nextInput();
            spilled += MemoryBudget.of(run).spilled() - spilledBefore;
            nanos += System.nanoTime() - start;
            rows += chunk == null ? 0 : chunk.size();
            return chunk;
        }

        @Override
        public long numObs() {
            return input.numObs();
        }

        @Override
        protected void release() {
            super.release();
            // A scan that could not be put together has fewer meters than steps.
            if (reports && meters.size() + (fused == null ? 0 : fused.size()) == names.size()) {
                run.whenConfirmed(PlanProfiler.this::report);
            }
        }
    }
}
