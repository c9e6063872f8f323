package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.FunctionLane;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/** Follows the rows of one source of a plan, for the run's progress, and so that it can be cancelled whatever the source. */
final class InputWatch {
    /** A source that has given all that it was expected to is taken to have one part in so many more. */
    private static final int OVERRUN = 8;

    private final RunContext run;
    private final Progress.Rows unread;
    private final long estimate;
    private long expected;
    private long read;

    /** Whether the source drops rows itself, so that those which it gives do not tell how far it has come. */
    private boolean isFiltered;

    /** What the source has said that it has been through with its next rows, or 0. */
    private double partRead;

    private InputWatch(Source source, Run run) {
        this.run = RunContext.of(run);
        this.unread = Progress.of(run).unreadRows();
        // A pipeline's own sources count its work.
        this.estimate = source instanceof Pipeline || !Progress.of(run).isOn()
                ? Source.UNKNOWN_ROWS
                : source.estimatedRows(run);
        start();
        // Another try, or a run in place of this one, goes on with the same progress.
        run.atEnd(() -> unread.setLeft(0));
    }

    private static InputWatch of(ScanNode node, Run run) {
        return RunContext.of(run).stateOf(node, InputWatch.class, () -> new InputWatch(node.source(), run));
    }

    /** Counts the rows of all sources of a plan as work, since some of their scans start late. */
    static void expect(PlanNode last, Run run) {
        for (PlanNode node : last.chain()) {
            if (node instanceof ScanNode scan) {
                of(scan, run);
            }
            for (int input = 1; input < node.inputCount(); input++) {
                expect(node.input(input), run);
            }
        }
    }

    /** Starts the scan of a source, which must then be passed to {@link #watch}. */
    static Dstream open(ScanNode node, Request request) {
        Progress progress = Progress.of(request.run());
        return progress.isOn()
                ? progress.opening(
                        of(node, request.run())::hear, () -> node.source().scan(request))
                : node.source().scan(request);
    }

    /** Returns the rows of that scan, which are watched only if there is a need. It may have taken a filter meanwhile. */
    static Dstream watch(ScanNode node, Dstream rows, boolean isFiltered, Run run) {
        boolean passesCheckpoints = rows instanceof MorselScan;
        if (!Progress.of(run).isOn()
                && (passesCheckpoints || run.settings().cancellation().isEmpty())) {
            return rows;
        }
        InputWatch watch = of(node, run);
        watch.isFiltered = isFiltered;
        watch.start();
        return passesCheckpoints
                ? MorselScan.append(rows, watch.new Counter(rows.schema()), run)
                : watch.new WatchedStream(rows);
    }

    private void hear(double part) {
        if (isFiltered) {
            count(Math.max((long) (part * (double) estimate) - read, 0));
        } else {
            partRead = part;
        }
    }

    private void start() {
        expected = estimate;
        read = 0;
        partRead = 0;
        unread.setLeft(Math.max(expected, 0));
    }

    private void count(long rows) {
        read += rows;
        if (partRead > 0) {
            expected = (long) ((double) read / partRead);
            partRead = 0;
        } else if (expected >= 0 && read > expected) {
            expected = read + read / OVERRUN;
        }
        unread.setLeft(expected < 0 ? 0 : expected - read + rows);
        unread.complete(rows);
    }

    private final class Counter extends BaseOperator {
        Counter(Schema schema) {
            super(schema, 0);
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new FunctionLane(chunk -> {
                int size = chunk.size();
                morsel.onDelivery(() -> count(isFiltered ? 0 : size));
                return chunk;
            });
        }

        @Override
        public @Nullable Dstream finish() {
            close();
            return null;
        }

        @Override
        public void rewind() {
            start();
        }

        @Override
        public void close() {
            unread.setLeft(0);
        }
    }

    private final class WatchedStream extends Transform {
        private final Dstream input;

        WatchedStream(Dstream input) {
            super(input, input.schema());
            this.input = input;
        }

        @Override
        protected @Nullable Chunk produce() {
            run.checkpoint();
            Chunk chunk = nextInput();
            if (chunk == null) {
                unread.setLeft(0);
            } else {
                count(chunk.size());
            }
            return chunk;
        }

        @Override
        protected void forget() {
            start();
        }

        @Override
        public long numObs() {
            return input.numObs();
        }
    }
}
