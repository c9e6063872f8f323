package io.dstream.sinks.csv;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.StringColumn;
import io.dstream.sources.Compression;
import io.dstream.work.WorkerRing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Copies chunks into batches, which workers format and compress, and writes those in order. */
final class CsvWriter implements Sink.Writer {
    /** A batch is held as values, as the text of each column, and as rows. */
    private static final int BYTES_PER_BATCH_BYTE = 8;

    private static final int LARGEST_BATCH = 1 << 19;

    private final Schema schema;
    private final CsvStyle style;
    private final Destination destination;
    private final Destination.Output output;
    private final WorkerRing<Batch> ring;
    private final long batchBytes;
    private long pendingBytes;
    private boolean lastRowHeldSeparator;

    CsvWriter(Schema schema, CsvStyle style, Destination destination, Run run) {
        this.schema = schema;
        this.style = style;
        this.destination = destination;
        this.batchBytes = Math.min(LARGEST_BATCH, run.budget().slot() / BYTES_PER_BATCH_BYTE);
        this.ring = new WorkerRing<>(run.workers(), run.budget().ringSlots(), Batch::new);
        try {
            this.output = destination.opener().open();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
        ring.vacant().withHeader = true;
    }

    @Override
    public void write(Chunk chunk) {
        long bytes = chunk.byteSize(0, chunk.size());
        if (bytes > 2 * batchBytes && chunk.size() > 1) {
            write(chunk.slice(0, chunk.size() / 2));
            write(chunk.slice(chunk.size() / 2, chunk.size()));
            return;
        }
        Batch batch = ring.vacant();
        if (batch.rows.size() == 0) {
            batch.afterSeparator = lastRowHeldSeparator;
        }
        batch.rows.append(chunk, 0, chunk.size());
        lastRowHeldSeparator =
                chunk.column(0) instanceof StringColumn text && Quoter.holdsSeparator(text, chunk.size() - 1);
        pendingBytes += bytes;
        if (bytes > 4 * batchBytes) {
            // A huge row goes alone, and its buffers go with it.
            flush();
            batch.renew();
        } else if (2 * pendingBytes >= batchBytes) {
            submit();
        }
    }

    private void submit() {
        ring.submit();
        pendingBytes = 0;
        while (ring.isFull() || ring.isOldestDone()) {
            writeOldest();
        }
    }

    private void flush() {
        submit();
        while (!ring.isEmpty()) {
            writeOldest();
        }
    }

    private void writeOldest() {
        try {
            ring.take().writeTo(output.stream());
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    @Override
    public void commit() {
        flush();
        try {
            output.commit().close();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    @Override
    public void close() {
        ring.clear();
        try {
            output.release().close();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    private ResourceException unwritable(IOException cause) {
        return new ResourceException("write " + Messages.visible(destination.name()), cause);
    }

    private final class Batch implements Runnable {
        ChunkBuffer rows = new ChunkBuffer(schema);
        boolean withHeader;
        boolean afterSeparator;

        private RowFormatter text = new RowFormatter(schema, style);
        private ByteArrayOutputStream compressed = new ByteArrayOutputStream();

        void renew() {
            rows = new ChunkBuffer(schema);
            text = new RowFormatter(schema, style);
            compressed = new ByteArrayOutputStream();
        }

        @Override
        public void run() {
            text.clear();
            if (withHeader) {
                text.addHeader();
            }
            if (rows.size() > 0) {
                text.addRows(rows.chunk(), afterSeparator);
            }
            rows.clear();
            withHeader = false;
            Compression compression = destination.compression();
            if (compression != null) {
                compressed.reset();
                try (OutputStream member = compression.compress(compressed)) {
                    text.writeTo(member);
                } catch (IOException failure) {
                    throw unwritable(failure);
                }
            }
        }

        void writeTo(OutputStream out) throws IOException {
            if (destination.compression() == null) {
                text.writeTo(out);
            } else {
                compressed.writeTo(out);
            }
        }
    }
}
