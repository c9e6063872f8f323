package io.dstream.sinks.internal.io;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.exec.ChunkBatcher;
import java.io.ByteArrayOutputStream;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Has workers format and compress batches of rows, and writes them in order. */
public abstract class TextWriter implements Sink.Writer {
    private final UnaryOperator<ByteArrayOutputStream> compressor;
    private final ChunkBatcher<Text> batches;
    private final Destination.Output output;
    private boolean hasBegun;

    /** Turns chunks into text. Each worker has its own. */
    public interface Formatter {
        /** Appends the rows of a chunk. */
        void format(Chunk rows, ByteArrayOutputStream text);
    }

    protected TextWriter(
            Schema batched, long batchBytes, Supplier<Formatter> newFormatter, Destination destination, Run run) {
        this.compressor = destination.compressor(run);
        this.batches = new ChunkBatcher<>(batched, batchBytes, run, () -> new Text(newFormatter.get()), this::deliver);
        this.output = destination.open();
    }

    /** Writes what comes before the first rows. It waits for them, so that a run that fails earlier prints nothing. */
    protected void begin() {}

    /** Writes what comes after the rows. If there were none, {@link #begin} has not been called. */
    protected abstract void end(boolean hasRows);

    /** Writes text that is no batch of rows. */
    protected final void writeText(ByteArrayOutputStream text) {
        output.write(compressor.apply(text)::writeTo);
    }

    @Override
    public void write(Chunk chunk) {
        batches.add(chunk);
    }

    private void deliver(Text text) {
        if (!hasBegun) {
            hasBegun = true;
            begin();
        }
        output.write(text.bytes::writeTo);
    }

    @Override
    public final void commit() {
        batches.flush();
        end(hasBegun);
        output.complete();
    }

    @Override
    public final void close() {
        batches.close();
        output.close();
    }

    private final class Text implements ChunkBatcher.Job {
        private final Formatter formatter;
        private final ByteArrayOutputStream plain = new ByteArrayOutputStream();
        private ByteArrayOutputStream bytes = plain;

        Text(Formatter formatter) {
            this.formatter = formatter;
        }

        @Override
        public void process(Chunk rows) {
            plain.reset();
            formatter.format(rows, plain);
            bytes = compressor.apply(plain);
        }
    }
}
