package io.dstream.sinks.table.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.batch.ChunkBatcher;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.spill.TempFile;
import io.dstream.internal.text.Words;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Has workers measure all rows, which wait in a temporary file until the widths are known, and then has workers pad them. */
public final class AlignedWriter implements Sink.Writer {
    private static final Schema MEASURED = Schema.of(new Field("cells", Type.BINARY));
    private static final int LARGEST_BATCH = 1 << 17;

    /** A value of one word is printed, and then copied into a buffer that has room to grow. */
    private static final int MEASURING_EXPANSION = 3 * ColumnPrinter.LONGEST / Long.BYTES;

    /** An empty cell may be padded to the greatest width. */
    private static final int PADDING_EXPANSION = Grid.WIDEST / MeasuredRows.CELL_HEADER;

    private final Schema texts;
    private final GridStyle style;
    private final Grid grid;
    private final Run run;
    private final StringColumnBuffer rows = new StringColumnBuffer(Type.BINARY);

    /** Batches of measured rows, each after a word with its length. */
    private final TempFile file;

    private final byte[] lengthWord = new byte[Long.BYTES];
    private final ChunkBatcher<MeasuredRows> batches;
    private final TextWriter output;

    public AlignedWriter(Schema schema, GridStyle style, Destination destination, Run run) {
        this.texts = Schema.of(schema.names().stream()
                .map(name -> new Field(name, Type.STRING))
                .toList());
        this.style = style;
        this.run = run;
        this.grid = new Grid(schema, style);
        this.file = new TempFile("the rows of an aligned table", run.settings().tempDir());
        // Opening the output may fail.
        run.atEnd(file::close);
        long batchBytes = Math.min(LARGEST_BATCH, MemoryBudget.of(run).slot() / MEASURING_EXPANSION);
        this.batches = new ChunkBatcher<>(schema, batchBytes, run, () -> new MeasuredRows(schema, style), this::keep);
        MeasuredRows names = rowOf(column -> texts.field(column).name());
        grid.widen(names.widths);
        this.output = new TextWriter(MEASURED, LARGEST_BATCH, PADDING_EXPANSION, () -> grid, destination, run) {
            @Override
            protected void header(TextBuffer text) {
                grid.formatRow(names.bytes.reserve(0), Long.BYTES, text);
                grid.formatRow(rowOf(grid::rule).bytes.reserve(0), Long.BYTES, text);
            }
        };
    }

    private MeasuredRows rowOf(IntFunction<String> cell) {
        Column[] columns = new Column[texts.size()];
        Arrays.setAll(columns, column -> Column.of(Type.STRING, cell.apply(column)));
        MeasuredRows row = new MeasuredRows(texts, style);
        row.process(Chunk.of(texts, 1, columns, null));
        return row;
    }

    @Override
    public void write(Chunk chunk) {
        batches.add(chunk);
    }

    private void keep(MeasuredRows batch) {
        grid.widen(batch.widths);
        Words.write(lengthWord, 0, batch.bytes.size());
        file.append(lengthWord, 0, Long.BYTES);
        file.append(batch.bytes.reserve(0), 0, batch.bytes.size());
    }

    @Override
    public void commit() {
        batches.flush();
        TextBuffer batch = new TextBuffer();
        for (long position = 0; position < file.size(); ) {
            RunContext.of(run).checkpoint();
            file.read(position, lengthWord, 0, Long.BYTES);
            int length = (int) Words.read(lengthWord, 0);
            byte[] bytes = batch.reserve(length);
            file.read(position + Long.BYTES, bytes, 0, length);
            position += Long.BYTES + length;
            MeasuredRows.split(bytes, length, rows);
            output.write(Chunk.of(MEASURED, rows.column()));
        }
        output.commit();
    }

    @Override
    public void close() {
        batches.close();
        file.close();
        output.close();
    }
}
