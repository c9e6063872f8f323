package io.dstream.sinks.table;

import io.dstream.Chunk;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Prints the first rows of a table in aligned columns, under their names and types, and then the number of rows.
 *
 * <p>A null is blank and the empty string is {@code ""}. Control characters are spelt out, long text is cut short, and
 * columns that do not fit the width are only named.
 */
public final class TableSink implements Sink {
    private static final int SHOWN_ROWS = 40;

    private final OutputStream out;
    private final int width;

    private TableSink(OutputStream out, int width) {
        this.out = out;
        this.width = width;
    }

    /** Returns a sink that prints UTF-8 lines for a terminal of the given width. It does not close the stream. */
    public static TableSink to(OutputStream out, int width) {
        return new TableSink(out, width);
    }

    @Override
    public boolean canStartOver() {
        return true;
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return new Preview(schema);
    }

    private final class Preview implements Writer {
        private final List<PrintedColumn> columns;
        private long rows;

        Preview(Schema schema) {
            columns = schema.fields().stream().map(PrintedColumn::new).toList();
        }

        @Override
        public void write(Chunk chunk) {
            for (int row = 0; row < chunk.size() && rows + row < SHOWN_ROWS; row++) {
                for (int position = 0; position < columns.size(); position++) {
                    columns.get(position).add(chunk.column(position), row);
                }
            }
            rows += chunk.size();
        }

        @Override
        public void commit() {
            int fitting = countFitting();
            try {
                out.write((grid(columns.subList(0, fitting)) + footer(fitting)).getBytes(StandardCharsets.UTF_8));
                out.flush();
            } catch (IOException failure) {
                throw new ResourceException("print the table", failure);
            }
        }

        /** The first column is shown however wide it is. */
        private int countFitting() {
            int used = -PrintedColumn.GAP.length();
            for (int count = 0; count < columns.size(); count++) {
                used += PrintedColumn.GAP.length() + columns.get(count).width();
                if (used > width && count > 0) {
                    return count;
                }
            }
            return columns.size();
        }

        private String grid(List<PrintedColumn> shown) {
            StringBuilder text = new StringBuilder();
            for (int line = 0; line < PrintedColumn.HEADER_LINES + Math.min(rows, SHOWN_ROWS); line++) {
                StringBuilder cells = new StringBuilder();
                for (PrintedColumn column : shown) {
                    cells.append(column.line(line)).append(PrintedColumn.GAP);
                }
                text.append(cells.toString().stripTrailing()).append('\n');
            }
            return text.toString();
        }

        private String footer(int fitting) {
            List<String> hidden =
                    columns.stream().skip(fitting).map(PrintedColumn::name).toList();
            return Messages.count(rows, "row")
                    + (rows > SHOWN_ROWS ? ", the first " + SHOWN_ROWS + " shown" : "")
                    + (hidden.isEmpty() ? "" : "; no room for " + Messages.list(hidden))
                    + "\n";
        }
    }
}
