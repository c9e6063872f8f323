package io.dstream.internal.pipeline;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose chunks are made by workers. Until it is first read, operators can be {@linkplain #append appended} to it, and
 * the worker that made a morsel then carries it through them all. So any stream that wraps one ends a pipeline.
 */
public final class MorselScan extends BaseDstream {
    final Run run;

    /** What its rows come from. */
    final Origin origin;

    /** The scan that has one more operator. */
    private @Nullable MorselScan longer;

    private @Nullable PipelinePass pass;
    private boolean leavesInputAlone;

    /** What makes, of a filter on these rows, one that the input of their operator may apply. */
    private @Nullable UnaryOperator<ScanFilter> filterOfInput;

    private MorselScan(Schema schema, Origin origin, Run run) {
        super(schema);
        this.origin = origin;
        this.run = run;
    }

    /** Returns the rows of a source. */
    public static MorselScan of(MorselSource source, Run run) {
        return new MorselScan(source.schema(), new SourceNode(source, run), run);
    }

    /** Returns the rows of some streams, one after another. */
    public static Dstream of(Schema schema, StreamSequence streams, Run run) {
        return new MorselScan(
                schema, new Origin.Sequence(streams, Profile.of(run).current()), run);
    }

    /**
     * Returns the rows of any stream after an operator. The result resets and closes both. The input may be given another operator
     * after a reset, if this result is then no longer read.
     */
    public static Dstream append(Dstream input, MorselOperator operator, Run run) {
        MorselScan result = new MorselScan(operator.schema(), new OperatorNode(input, operator, run), run);
        if (input instanceof MorselScan shorter) {
            shorter.longer = result;
        }
        return result;
    }

    /** Does the same, and passes on to the input what it can use of a filter that is offered to the result. */
    public static Dstream append(
            Dstream input, MorselOperator operator, UnaryOperator<ScanFilter> filterOfInput, Run run) {
        MorselScan result = (MorselScan) append(input, operator, run);
        result.filterOfInput = filterOfInput;
        return result;
    }

    /** Reads a stream to its end through an operator that gives no rows, and leaves the stream open. */
    public static void drain(Dstream input, MorselOperator operator, Run run) {
        try (Dstream noRows = append(of(input.schema(), StreamSequence.borrowing(input), run), operator, run)) {
            noRows.next();
        }
    }

    /** Offers a filter to a scan that has just been opened, and tells whether that will apply all of it. */
    public static boolean offerFilter(Dstream scan, Supplier<ScanFilter> filter) {
        if (!(scan instanceof MorselScan fresh) || fresh.isStarted()) {
            return false;
        }
        UnaryOperator<ScanFilter> move = fresh.filterOfInput;
        if (move != null) {
            offerFilter(((OperatorNode) fresh.origin).input, () -> move.apply(filter.get()));
        }
        return fresh.origin instanceof Origin.Sequence sequence
                && sequence.streams().takeFilter(filter);
    }

    boolean isStarted() {
        return pass != null;
    }

    private PipelinePass pass() {
        if (pass == null) {
            pass = new PipelinePass(this);
        }
        return pass;
    }

    @Override
    protected @Nullable Chunk produce() {
        return pass().next();
    }

    /** Has the pipeline that starts with this scan of a source go on, for as long as its rows can be kept for its reader. */
    public void readAhead(Function<Schema, Backlog> newBacklog) {
        SourceNode source = (SourceNode) origin;
        PipelinePass reader = source.reader;
        if (reader == null) {
            MorselScan longest = this;
            while (longest.longer != null) {
                longest = longest.longer;
            }
            reader = longest.pass();
        }
        reader.readAhead(source, newBacklog);
    }

    @Override
    public long numObs() {
        return Math.max(super.numObs(), origin.numObs());
    }

    private void stop() {
        if (pass != null) {
            pass.cancel();
            pass = null;
        }
    }

    @Override
    protected void rewind() {
        stop();
        origin.rewind();
        List<Dstream> inputs = inputs();
        try {
            for (Dstream input : inputs) {
                input.reset();
            }
        } finally {
            // After a failure, those that were not reached must close their inputs again.
            for (Dstream input : inputs) {
                if (input instanceof MorselScan shorter) {
                    shorter.leavesInputAlone = false;
                }
            }
        }
    }

    @Override
    protected void release() {
        List<Dstream> inputs = inputs();
        Throwable failure = null;
        for (int index = -1; index < inputs.size(); index++) {
            try {
                if (index < 0) {
                    stop();
                    origin.close();
                } else {
                    inputs.get(index).close();
                }
            } catch (Throwable thrown) {
                failure = failure == null ? thrown : Failures.suppress(thrown, failure);
            }
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
    }

    /**
     * Returns the streams back to the source, which are about to be reset or closed. Each then leaves its own input alone, so that
     * thousands of operators take no room on the stack.
     */
    private List<Dstream> inputs() {
        List<Dstream> inputs = new ArrayList<>();
        Origin next = leavesInputAlone ? null : origin;
        while (next instanceof OperatorNode node) {
            inputs.add(node.input);
            next = null;
            if (node.input instanceof MorselScan shorter) {
                shorter.leavesInputAlone = true;
                next = shorter.origin;
            }
        }
        return inputs;
    }
}
