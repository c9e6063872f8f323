package io.dstream.sinks.table.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.codec.RowStore;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.spill.TempFile;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Keeps the text of all cells in a temporary file while it measures them, and then has workers pad it. */
public final class AlignedWriter implements Sink.Writer {
    private static final int LARGEST_BATCH = 1 << 16;
    private static final int CELLS_AT_ONCE = 1 << 13;

    /** An empty cell takes about eight bytes of a batch, and may be padded to the greatest width. */
    private static final int EXPANSION = Grid.WIDEST / Long.BYTES;

    private final Schema texts;
    private final GridStyle style;
    private final Grid grid;
    private final ColumnPrinter[] printers;
    private final StringColumnBuffer[] buffers;
    private final RowStore store;
    private final TextWriter output;
    private final Run run;
    private long rows;

    public AlignedWriter(Schema schema, GridStyle style, Destination destination, Run run) {
        this.texts = Schema.of(schema.names().stream()
                .map(name -> new Field(name, Type.STRING))
                .toList());
        this.style = style;
        this.run = run;
        this.grid = new Grid(schema, style);
        this.printers = schema.fields().stream()
                .map(field -> new ColumnPrinter(field.type()))
                .toArray(ColumnPrinter[]::new);
        this.buffers = new StringColumnBuffer[schema.size()];
        Arrays.setAll(buffers, column -> new StringColumnBuffer());
        this.store = new RowStore(
                texts,
                new TempFile("the rows of an aligned table", run.settings().tempDir()));
        // Opening the output may fail.
        run.atEnd(store::close);
        this.output = new TextWriter(texts, LARGEST_BATCH, EXPANSION, () -> grid, destination, run) {
            @Override
            protected void header(TextBuffer text) {
                grid.format(names(), text);
                grid.format(rowOf(grid::rule), text);
            }
        };
        grid.measure(names());
    }

    private Chunk names() {
        return rowOf(column -> style.escape(texts.field(column).name()));
    }

    private Chunk rowOf(IntFunction<String> cell) {
        Column[] columns = new Column[texts.size()];
        Arrays.setAll(columns, column -> Column.of(Type.STRING, cell.apply(column)));
        return Chunk.of(texts, 1, columns, null);
    }

    @Override
    public void write(Chunk chunk) {
        int step = 1 + CELLS_AT_ONCE / Math.max(texts.size(), 1);
        for (int from = 0; from < chunk.size(); from += step) {
            Chunk part = chunk.slice(from, Math.min(from + step, chunk.size()));
            Column[] columns = new Column[texts.size()];
            Arrays.setAll(columns, column -> escape(printers[column].print(part.column(column)), buffers[column]));
            Chunk cells = Chunk.of(texts, part.size(), columns, null);
            grid.measure(cells);
            store.add(cells);
        }
        rows += chunk.size();
    }

    private Column escape(StringColumn values, StringColumnBuffer cells) {
        cells.clear();
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                cells.append("");
            } else if (style.isPlain(values.bytes(), values.start(row), values.end(row))) {
                cells.append(values.bytes(), values.start(row), values.end(row));
            } else {
                cells.append(style.escape(values.text(row)));
            }
        }
        return cells.column();
    }

    @Override
    public void commit() {
        try (Dstream cells = store.scan(0, rows)) {
            while (cells.next()) {
                RunContext.of(run).checkpoint();
                output.write(cells.chunk());
            }
        }
        output.commit();
    }

    @Override
    public void close() {
        store.close();
        output.close();
    }
}
