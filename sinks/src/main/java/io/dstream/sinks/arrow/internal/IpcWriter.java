package io.dstream.sinks.arrow.internal;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.batch.ChunkBatcher;
import io.dstream.internal.exec.PipelinedWriter;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.Compression;
import io.dstream.sources.arrow.internal.scan.OwnedAllocator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Has workers encode and compress record batches, and writes them in order. */
public final class IpcWriter implements PipelinedWriter {
    private static final int LARGEST_BATCH = 1 << 22;

    private final Destination.Output output;

    private final OwnedAllocator memory;
    private final @Nullable Compression compression;
    private final Parts parts = new Parts();
    private final ArrowWriter framing;
    private final IOConsumer<ArrowRecordBatch> append;
    private final ChunkBatcher<Encoding> batches;

    public IpcWriter(
            Schema schema, Destination destination, boolean isStream, @Nullable Compression compression, Run run) {

        this.compression = compression;
        this.output =
                destination.isStaged() ? destination.open() : destination.open().buffered();
        this.memory = new OwnedAllocator();
        // The writers take their schema from vectors, which here stay empty.
        VectorSchemaRoot root = VectorSchemaRoot.create(ArrowTypes.of(schema), memory);
        if (isStream) {
            StreamFraming writer = new StreamFraming(root, parts);
            this.framing = writer;
            this.append = writer::append;
        } else {
            FileFraming writer = new FileFraming(root, parts);
            this.framing = writer;
            this.append = writer::append;
        }
        this.batches = new ChunkBatcher<>(schema, LARGEST_BATCH, run, Encoding::new, this::deliver);
    }

    @Override
    public void write(Chunk chunk) {
        batches.add(chunk);
    }

    @Override
    public long writeAll(Dstream rows) {
        return batches.addAll(rows, chunk -> {});
    }

    private void deliver(Encoding done) {
        RecordBatchBody body = Objects.requireNonNull(done.body);
        done.body = null;
        try (ArrowRecordBatch batch = body.forWriting()) {
            output.write(unused -> {
                framing.start();
                append.accept(batch);
            });
        }
        Runnable write = output.ordered().place(parts.take());
        batches.defer(() -> {
            try (body) {
                write.run();
            }
        });
    }

    @Override
    public void commit() {
        batches.flush();
        output.write(unused -> framing.end());
        output.ordered().place(parts.take()).run();
        output.complete();
    }

    /** Arrow's writer is not closed, because that would complete the output. */
    @Override
    public void close() {
        batches.close();
        try (memory) {
            output.close();
        }
    }

    private final class Encoding implements ChunkBatcher.Job {
        @Nullable
        RecordBatchBody body;

        @Override
        public void process(Chunk rows) {
            body = RecordBatchEncoder.encode(rows, memory);
            if (compression != null) {
                try (RecordBatchBody plain = body) {
                    body = plain.compressed(compression, memory);
                }
            }
        }
    }

    /** Collects what Arrow writes. It points at a body, which lies outside the heap, and copies the framing around it. */
    private static final class Parts implements WritableByteChannel {
        private final ByteArrayOutputStream framed = new ByteArrayOutputStream();
        private final List<ByteBuffer> parts = new ArrayList<>();

        @Override
        public int write(ByteBuffer bytes) {
            int length = bytes.remaining();
            if (bytes.isDirect()) {
                endFraming();
                parts.add(bytes.slice());
                bytes.position(bytes.limit());
            } else {
                byte[] copy = new byte[length];
                bytes.get(copy);
                framed.writeBytes(copy);
            }
            return length;
        }

        private void endFraming() {
            parts.add(ByteBuffer.wrap(framed.toByteArray()));
            framed.reset();
        }

        List<ByteBuffer> take() {
            endFraming();
            List<ByteBuffer> taken = List.copyOf(parts);
            parts.clear();
            return taken;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }

    private static final class FileFraming extends ArrowFileWriter {
        FileFraming(VectorSchemaRoot root, WritableByteChannel out) {
            super(root, null, out);
        }

        void append(ArrowRecordBatch batch) throws IOException {
            writeRecordBatch(batch);
        }
    }

    private static final class StreamFraming extends ArrowStreamWriter {
        StreamFraming(VectorSchemaRoot root, WritableByteChannel out) {
            super(root, null, out);
        }

        void append(ArrowRecordBatch batch) throws IOException {
            writeRecordBatch(batch);
        }
    }
}
