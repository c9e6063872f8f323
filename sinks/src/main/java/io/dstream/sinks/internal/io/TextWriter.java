package io.dstream.sinks.internal.io;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.batch.ChunkBatcher;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.PipelinedWriter;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.pipeline.CuttingOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has workers format rows, and writes them in order. The worker that made the rows does it if the writer is given a whole scan.
 * Chunks that are given one by one, or are to be compressed, are first gathered into batches.
 */
public class TextWriter implements PipelinedWriter {
    private static final Schema FORMATTED = Schema.of(new Field("text", Type.BINARY));

    /** The text of some rows is seldom longer than so many times their values, and its buffer has room to grow. */
    private static final int BYTES_PER_VALUE_BYTE = 4;

    private final Supplier<Formatter> newFormatter;
    private final Destination destination;
    private final Run run;
    private final int expansion;
    private final BinaryOperator<TextBuffer> compressor;
    private final ChunkBatcher<Text> batches;
    private Destination.@Nullable Output output;
    private boolean hasRows;
    private boolean hasBegun;

    /** Whether rows must show before more are asked for, since those may be long in coming. */
    private boolean isLive;

    /** Turns chunks into text. Each worker has its own. */
    public interface Formatter {
        /** Appends the rows of a chunk. */
        void format(Chunk rows, TextBuffer text);
    }

    /** Takes the most bytes of values in a batch, and how many times longer than usual their text is. */
    public TextWriter(
            Schema batched,
            long batchBytes,
            int expansion,
            Supplier<Formatter> newFormatter,
            Destination destination,
            Run run) {
        this.newFormatter = newFormatter;
        this.destination = destination;
        this.run = run;
        this.expansion = expansion;
        this.compressor = destination.compressor(run);
        long bytes = Math.min(batchBytes, valueBytesAtOnce(run, expansion));
        this.batches = new ChunkBatcher<>(batched, bytes, run, Text::new, this::deliver);
        this.output = destination.isStaged() ? destination.open() : null;
    }

    private static long valueBytesAtOnce(Run run, int expansion) {
        return MemoryBudget.of(run).slot() / BYTES_PER_VALUE_BYTE / expansion;
    }

    /** Sees the first rows, before the {@link #header} is asked for, on any thread. */
    protected void observeFirst(Chunk rows) {}

    private void observe(Chunk rows) {
        if (!hasRows && rows.size() > 0) {
            hasRows = true;
            observeFirst(rows);
        }
    }

    /** Tells whether rows must pass through {@link #write}, one chunk after another. */
    protected boolean looksAcrossChunks() {
        return false;
    }

    /** Appends what comes before the rows. It waits for the first, so that a run that fails earlier prints nothing. */
    protected void header(TextBuffer text) {}

    /** Appends what comes after the rows. */
    protected void footer(TextBuffer text) {}

    /** What goes to a pipe cannot be taken back, and neither can closing it. */
    private Destination.Output output() {
        if (output == null) {
            run.confirmGuesses();
            output = destination.open();
        }
        return output;
    }

    @Override
    public void write(Chunk chunk) {
        batches.add(chunk);
    }

    @Override
    public final long writeAll(Dstream rows) {
        isLive = !destination.isStaged() && RunContext.of(run).hasLiveInput();
        if (destination.compression() != null && destination.isStaged() && !looksAcrossChunks()) {
            return batches.addAll(rows, this::observe);
        }
        long count = 0;
        if (looksAcrossChunks() || destination.compression() != null) {
            while (rows.next()) {
                // This lets the notices out, which may explain a failure that comes before a batch is full.
                output();
                count += rows.chunk().size();
                write(rows.chunk());
                if (isLive) {
                    batches.flush();
                }
            }
            return count;
        }
        long limit = valueBytesAtOnce(run, expansion);
        Dstream cut = MorselScan.append(
                rows, new CuttingOperator(rows.schema(), (chunk, from) -> ChunkSizes.within(chunk, from, limit)), run);
        FormatOperator operator = new FormatOperator(output != null && output.draft() != null);
        try (Dstream texts = MorselScan.append(cut, operator, run)) {
            while (texts.next()) {
                StringColumn text = texts.getPos(0).asStrings();
                place(ByteBuffer.wrap(text.bytes(), text.start(0), text.end(0) - text.start(0)))
                        .run();
            }
        }
        return operator.rows;
    }

    private void deliver(Text text) {
        batches.defer(place(text.stored.bytes()));
    }

    /** Gives some text the next place, and returns what is left to do to write it. */
    private Runnable place(ByteBuffer text) {
        beginOnce();
        Runnable rest = output().ordered().place(List.of(text));
        if (isLive) {
            output().write(OutputStream::flush);
        }
        return rest;
    }

    private void beginOnce() {
        if (!hasBegun) {
            hasBegun = true;
            TextBuffer header = new TextBuffer();
            header(header);
            if (header.size() > 0) {
                output().write(compressor.apply(header, new TextBuffer())::writeTo);
            }
        }
    }

    @Override
    public final void commit() {
        batches.flush();
        TextBuffer rest = new TextBuffer();
        if (!hasBegun) {
            header(rest);
        }
        footer(rest);
        // A compressed file needs at least one member, even an empty one.
        if (rest.size() > 0 || !hasBegun) {
            output().write(compressor.apply(rest, new TextBuffer())::writeTo);
        }
        output().complete();
    }

    @Override
    public final void close() {
        batches.close();
        if (output != null) {
            output.close();
        }
    }

    private final class Text implements ChunkBatcher.Job {
        private final Formatter formatter = newFormatter.get();
        private final TextBuffer plain = new TextBuffer();
        private final TextBuffer member = new TextBuffer();
        private TextBuffer stored = plain;

        @Override
        public void process(Chunk rows) {
            plain.reset();
            formatter.format(rows, plain);
            stored = compressor.apply(plain, member);
        }
    }

    /** Gives the text of each chunk as one value. Into the draft of a file it writes that itself, at a place got in its turn. */
    private final class FormatOperator extends BaseOperator {
        private final boolean hasDraft;
        private long rows;

        FormatOperator(boolean hasDraft) {
            super(FORMATTED, 1);
            this.hasDraft = hasDraft;
        }

        @Override
        public boolean readsAll() {
            return !isLive;
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new FormatLane();
        }

        private final class FormatLane implements Lane {
            private final Formatter formatter = newFormatter.get();
            private final TextBuffer text = new TextBuffer();
            private final StringColumnBuffer value = new StringColumnBuffer(Type.BINARY);
            private Chunk chunk = Chunk.of(Schema.of());
            private Runnable write = () -> {};

            @Override
            public void prepare(Chunk input) {
                chunk = input;
                text.reset();
                formatter.format(input, text);
            }

            @Override
            public void takeTurn(int turn) {
                observe(chunk);
                rows += chunk.size();
                if (hasDraft) {
                    write = place(text.bytes());
                }
            }

            @Override
            public @Nullable Chunk output() {
                if (!hasDraft) {
                    value.borrow(text.reserve(0), 1);
                    value.set(0, 0, text.size());
                    return Chunk.of(FORMATTED, value.column());
                }
                write.run();
                return null;
            }
        }
    }
}
