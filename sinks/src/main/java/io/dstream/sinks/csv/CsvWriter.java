package io.dstream.sinks.csv;

import io.dstream.Batcher;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.sinks.Destination;
import io.dstream.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Has workers format and compress batches of rows, and writes them in order under the header. */
final class CsvWriter implements Sink.Writer {
    /** Small enough that a batch is still in cache when it is written. */
    private static final int LARGEST_BATCH = 1 << 19;

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Schema schema;
    private final CsvStyle style;
    private final Destination destination;
    private final Destination.Output output;
    private final UnaryOperator<ByteArrayOutputStream> compressor;
    private final @Nullable LoneColumn loneColumn;
    private final Batcher<Text> batches;
    private boolean hasHeader;

    CsvWriter(Schema schema, CsvStyle style, boolean needsHeader, Destination destination, Run run) {
        this.schema = schema;
        this.style = style;
        this.hasHeader = !needsHeader;
        this.destination = destination;
        this.compressor = destination.compressor(run);
        this.loneColumn = LoneColumn.isAllOf(schema) ? new LoneColumn() : null;
        Schema batched = loneColumn == null ? schema : LoneColumn.MARKED;
        this.batches = new Batcher<>(batched, LARGEST_BATCH, run, Text::new, text -> deliver(text.bytes));
        this.output = destination.open();
    }

    @Override
    public void write(Chunk chunk) {
        batches.add(loneColumn == null ? chunk : loneColumn.mark(chunk));
    }

    /** The header waits for the first rows, so that a run that fails before them prints nothing. */
    private void deliver(ByteArrayOutputStream bytes) {
        try {
            if (!hasHeader) {
                hasHeader = true;
                compressor.apply(header()).writeTo(output.stream());
            }
            bytes.writeTo(output.stream());
        } catch (IOException failure) {
            throw destination.unwritable(failure);
        }
    }

    private ByteArrayOutputStream header() {
        // It must leave no doubt of the separator, and no name may pass for a byte order mark.
        Quoter quoter = new Quoter(style.separator() + CsvStyle.COMMON_SEPARATORS, style.forSpreadsheet());
        StringColumn names = Column.of(Type.STRING, schema.names().toArray()).asStrings();
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        for (int column = 0; column < names.size(); column++) {
            String before = column > 0 ? style.separator() : style.forSpreadsheet() ? BYTE_ORDER_MARK : "";
            header.writeBytes(before.getBytes(StandardCharsets.UTF_8));
            byte[] field = new byte[(int) Quoter.room(names, column) + Words.COPY_ROOM];
            int[] end = {0};
            if (schema.names().get(column).startsWith(BYTE_ORDER_MARK)) {
                end[0] = quoter.writeQuoted(names.bytes(), names.start(column), names.end(column), field, 0);
            } else {
                quoter.write(names, column, column + 1, field, end);
            }
            header.write(field, 0, end[0]);
        }
        header.writeBytes(style.lineEnd().getBytes(StandardCharsets.UTF_8));
        return header;
    }

    @Override
    public void commit() {
        batches.flush();
        deliver(new ByteArrayOutputStream());
        destination.close(output.commit());
    }

    @Override
    public void close() {
        batches.close();
        destination.close(output.release());
    }

    private final class Text implements Batcher.Job {
        private final RowFormatter formatter = new RowFormatter(schema, style);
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
