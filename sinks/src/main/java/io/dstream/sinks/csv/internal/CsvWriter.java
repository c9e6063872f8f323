package io.dstream.sinks.csv.internal;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.sinks.internal.io.Destination;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Has workers format and compress batches of rows, and writes them in order under the header. */
public final class CsvWriter implements Sink.Writer {
    /** Small enough that a batch is still in cache when it is written. */
    private static final int LARGEST_BATCH = 1 << 19;

    private final Schema schema;
    private final CsvStyle style;
    private final Destination destination;
    private final Destination.Output output;
    private final UnaryOperator<ByteArrayOutputStream> compressor;
    private final @Nullable LoneColumn loneColumn;
    private final ChunkBatcher<Text> batches;
    private boolean hasHeader;
    private @Nullable BitSet overUnits;

    public CsvWriter(Schema schema, CsvStyle style, boolean needsHeader, Destination destination, Run run) {
        this.schema = schema;
        this.style = destination.isStaged() ? style.forFile() : style;
        this.hasHeader = !needsHeader;
        this.destination = destination;
        this.compressor = destination.compressor(run);
        this.loneColumn = LoneColumn.isAllOf(schema) ? new LoneColumn(style) : null;
        Schema batched = loneColumn == null ? schema : LoneColumn.MARKED;
        this.batches = new ChunkBatcher<>(batched, LARGEST_BATCH, run, Text::new, text -> deliver(text.bytes));
        this.output = destination.open();
    }

    @Override
    public void write(Chunk chunk) {
        if (overUnits == null && chunk.size() > 0 && schema.size() > 0) {
            overUnits = HeaderRow.overUnits(chunk);
        }
        if (loneColumn == null) {
            batches.add(chunk);
        } else {
            loneColumn.write(chunk, batches::add);
        }
    }

    /** The header waits for the first rows, so that a run that fails before them prints nothing. */
    private void deliver(ByteArrayOutputStream bytes) {
        try {
            if (!hasHeader) {
                hasHeader = true;
                compressor
                        .apply(HeaderRow.of(schema.names(), overUnits == null ? new BitSet() : overUnits, style))
                        .writeTo(output.stream());
            }
            bytes.writeTo(output.stream());
        } catch (IOException failure) {
            throw destination.unwritable(failure);
        }
    }

    @Override
    public void commit() {
        batches.flush();
        ByteArrayOutputStream ending = loneColumn == null ? new ByteArrayOutputStream() : loneColumn.ending();
        deliver(ending.size() == 0 ? ending : compressor.apply(ending));
        destination.close(output.commit());
    }

    @Override
    public void close() {
        batches.close();
        destination.close(output.release());
    }

    private final class Text implements ChunkBatcher.Job {
        private final CsvRowFormatter formatter = new CsvRowFormatter(schema, style);
        private final ByteArrayOutputStream plain = new ByteArrayOutputStream();
        private ByteArrayOutputStream bytes = plain;

        @Override
        public void process(Chunk rows) {
            plain.reset();
            formatter.format(rows, plain);
            bytes = compressor.apply(plain);
        }
    }
}
