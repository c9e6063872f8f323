package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.Profile;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.RunContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a {@link MorselScan}, as pipelines that run one after another. The first goes from the source through all
 * operators. Then the rows that each operator gives at its end go through those after it.
 */
final class PipelinePass {
    private final Schema schema;
    private final Run run;
    private final Profile profile;
    private final Progress.Rows rowsAhead;

    /** What is still to be asked for a stream, the next on top. */
    private final Deque<Part> parts = new ArrayDeque<>();

    private @Nullable Origin first;
    private @Nullable MorselScheduler pipeline;
    private boolean isAtWork;
    private @Nullable Backlog ahead;

    /** What ended the reading ahead, which is thrown after its rows. */
    private @Nullable DstreamException failure;

    /** Some operators, in the order in which rows pass them. */
    private record Operators(OperatorNode node, @Nullable Operators later) {}

    private record Part(Origin origin, @Nullable Operators later) {}

    PipelinePass(MorselScan scan) {
        this.schema = scan.schema();
        this.run = scan.run;
        this.profile = Profile.of(run);
        this.rowsAhead = Progress.of(run).heldRows();
        this.first = scan.origin;
    }

    @Nullable
    Chunk next() {
        if (ahead != null) {
            RunContext.of(run).checkpoint();
            Chunk kept = ahead.next();
            if (kept != null) {
                rowsAhead.complete(kept.size());
                return kept;
            }
            dropRowsAhead();
            Objects.requireNonNull(pipeline).source.source.resume();
        }
        if (failure != null) {
            throw failure;
        }
        isAtWork = true;
        Profile.Counter outer = profile.counter();
        try {
            return read();
        } finally {
            profile.countIn(outer);
            isAtWork = false;
        }
    }

    private @Nullable Chunk read() {
        begin();
        while (true) {
            Chunk chunk = pipeline == null ? null : pipeline.next();
            if (chunk != null || parts.isEmpty()) {
                return chunk;
            }
            pipeline = null;
            startNextPart();
        }
    }

    private void begin() {
        if (first != null) {
            start(first, null);
            first = null;
        }
    }

    private void startNextPart() {
        Part part = parts.pop();
        Dstream stream;
        if (part.origin() instanceof Origin.Sequence sequence) {
            profile.countIn(sequence.account().onCaller);
            stream = sequence.streams().next();
            if (stream != null) {
                parts.push(part);
            }
        } else {
            OperatorNode node = (OperatorNode) part.origin();
            profile.countIn(node.account.onCaller);
            stream = node.finish(run.mayReset());
        }
        if (stream != null) {
            start(originOf(stream, part.later()), part.later());
        }
    }

    /** Follows the inputs of operators back to a source or a sequence, noting each to be finished in its turn. */
    private void start(Origin last, @Nullable Operators later) {
        Origin origin = last;
        Operators operators = later;
        while (origin instanceof OperatorNode node) {
            parts.push(new Part(node, operators));
            operators = new Operators(node, operators);
            origin = originOf(node.input, operators);
        }
        if (origin instanceof SourceNode source) {
            source.reader = this;
            pipeline = new MorselScheduler(source, list(operators), run);
        } else {
            parts.push(new Part(origin, operators));
        }
    }

    private Origin originOf(Dstream stream, @Nullable Operators later) {
        if (stream instanceof MorselScan scan && !scan.isStarted()) {
            return scan.origin;
        }
        boolean mayReadAhead = later != null && stream instanceof MorselScan;
        for (OperatorNode node : list(later)) {
            mayReadAhead |= node.operator.readsAll();
        }
        return new SourceNode(new StreamMorsels(stream, mayReadAhead, run), run);
    }

    private static List<OperatorNode> list(@Nullable Operators operators) {
        List<OperatorNode> nodes = new ArrayList<>();
        for (Operators rest = operators; rest != null; rest = rest.later()) {
            nodes.add(rest.node());
        }
        return nodes;
    }

    /** Reads on from a source, unless this pass is in the midst of something else, and keeps the rows. */
    @SuppressWarnings("ReferenceEquality")
    void readAhead(SourceNode source, Function<Schema, Backlog> newBacklog) {
        if (isAtWork || ahead != null || failure != null) {
            return;
        }
        begin();
        if (pipeline == null || pipeline.source != source || !pipeline.detachLatest()) {
            return;
        }
        ahead = newBacklog.apply(schema);
        isAtWork = true;
        Profile.Counter outer = profile.counter();
        try {
            Chunk chunk = pipeline.next();
            while (chunk != null && ahead.add(chunk)) {
                rowsAhead.add(chunk.size());
                chunk = pipeline.next();
            }
        } catch (DstreamException thrownInItsTurn) {
            failure = thrownInItsTurn;
        } finally {
            profile.countIn(outer);
            isAtWork = false;
        }
    }

    private void dropRowsAhead() {
        if (ahead != null) {
            rowsAhead.setLeft(0);
            ahead.release();
            ahead = null;
        }
    }

    /** Discards all work. When this returns, no thread is using a lane. */
    void cancel() {
        dropRowsAhead();
        if (pipeline != null) {
            pipeline.cancel();
        }
    }
}
