package io.dstream.sinks.table;

import io.dstream.Chunk;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.text.PrintedTable;
import io.dstream.sinks.table.internal.FloatRounder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * Prints the first rows of a table in aligned columns, under their names and types, and then the number of rows.
 *
 * <p>A null is blank and the empty string is {@code ""}. Control characters are spelt out, long text is cut short, long
 * floats are rounded, and columns that do not fit the width are only named.
 */
public final class TableSink implements Sink {
    private static final int SHOWN_ROWS = 40;
    private static final int USUAL_DIGITS = 6;

    /** Floats get so few digits only if that makes room for another column. */
    private static final int NARROW_DIGITS = 4;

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

    /** The table with its floats at one precision. */
    private record Version(PrintedTable table, FloatRounder floats) {
        static Version of(Schema schema, int digits) {
            FloatRounder floats = new FloatRounder(schema, digits);
            return new Version(new PrintedTable(schema, SHOWN_ROWS, floats), floats);
        }
    }

    private final class Preview implements Writer {
        private final Version usual;
        private final Version narrow;
        private long rows;

        Preview(Schema schema) {
            usual = Version.of(schema, USUAL_DIGITS);
            narrow = Version.of(schema, NARROW_DIGITS);
        }

        @Override
        public void write(Chunk chunk) {
            usual.table.add(chunk);
            narrow.table.add(chunk);
            rows += chunk.size();
        }

        @Override
        public void commit() {
            Version shown = narrow.table.countFitting(width) > usual.table.countFitting(width) ? narrow : usual;
            try {
                String note = shown.floats.hasRounded() ? "; floats are rounded" : "";
                out.write((shown.table.text(rows, width) + note + "\n").getBytes(StandardCharsets.UTF_8));
                out.flush();
            } catch (IOException failure) {
                throw new ResourceException("print the table", failure);
            }
        }
    }
}
