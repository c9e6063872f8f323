package io.dstream.sinks.jsonl.internal;

import io.dstream.Chunk;
import io.dstream.RecordColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sinks.internal.io.Destination;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** Has workers print and compress batches of rows, and writes them in order. A row prints as a record does. */
public final class JsonlWriter implements Sink.Writer {
    /** Small enough that a batch is still in cache when it is written. */
    private static final int LARGEST_BATCH = 1 << 18;

    private final Type rowType;
    private final Destination destination;
    private final Destination.Output output;
    private final UnaryOperator<ByteArrayOutputStream> compressor;
    private final ChunkBatcher<Lines> batches;
    private boolean hasWritten;

    public JsonlWriter(Schema schema, Destination destination, Run run) {
        this.rowType = Type.recordOf(schema.fields());
        this.destination = destination;
        this.compressor = destination.compressor(run);
        // Every row repeats the names, which may far outweigh its values.
        long nameLength = schema.names().stream().mapToLong(String::length).sum() / Math.max(schema.size(), 1);
        long batchBytes = Math.min(LARGEST_BATCH, MemoryBudget.of(run).slot() / 8) / (1 + nameLength / Long.BYTES);
        this.batches = new ChunkBatcher<>(schema, batchBytes, run, Lines::new, lines -> deliver(lines.bytes));
        this.output = destination.open();
    }

    @Override
    public void write(Chunk chunk) {
        batches.add(chunk);
    }

    private void deliver(ByteArrayOutputStream bytes) {
        hasWritten = true;
        try {
            bytes.writeTo(output.stream());
        } catch (IOException failure) {
            throw destination.unwritable(failure);
        }
    }

    @Override
    public void commit() {
        batches.flush();
        if (!hasWritten) {
            // A compressed file needs at least one member.
            deliver(compressor.apply(new ByteArrayOutputStream()));
        }
        destination.close(output.commit());
    }

    @Override
    public void close() {
        batches.close();
        destination.close(output.release());
    }

    private final class Lines implements ChunkBatcher.Job {
        private final RecordColumnBuffer records = new RecordColumnBuffer(rowType);
        private final ColumnPrinter printer = new ColumnPrinter(rowType);
        private final ByteArrayOutputStream plain = new ByteArrayOutputStream();
        private ByteArrayOutputStream bytes = plain;

        @Override
        public void process(Chunk rows) {
            records.clear();
            for (int position = 0; position < rowType.fields().size(); position++) {
                records.field(position).append(rows.column(position), 0, rows.size());
            }
            records.resize(rows.size());
            StringColumn objects = printer.print(records.column());
            plain.reset();
            for (int row = 0; row < objects.size(); row++) {
                plain.write(objects.bytes(), objects.start(row), objects.end(row) - objects.start(row));
                plain.write('\n');
            }
            bytes = compressor.apply(plain);
        }
    }
}
