package io.dstream.sinks.lines;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.StringColumn;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.Words;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes a table of one column as lines, with no header and no quotes. A null is an empty line, and a line break is refused. */
public final class LinesSink implements Sink {
    private static final int LARGEST_BATCH = 1 << 18;

    private final Destination destination;

    private LinesSink(Destination destination) {
        this.destination = destination;
    }

    /** Writes a file that appears only when it is complete. Its extension may compress it. */
    public static LinesSink to(Path file) {
        return new LinesSink(Destination.of(file));
    }

    /** Writes to a stream, under a name for messages. The stream is flushed but not closed. */
    public static LinesSink to(OutputStream stream, String name) {
        return new LinesSink(Destination.of(stream, name));
    }

    @Override
    public Writer open(Schema schema, Run run) {
        if (schema.size() != 1) {
            throw new PlanException(
                    "Lines are written from one column, but the table has " + schema.size() + ". Select one.");
        }
        return new TextWriter(schema, LARGEST_BATCH, 1, () -> formatter(schema), destination, run);
    }

    private static TextWriter.Formatter formatter(Schema schema) {
        ColumnPrinter printer = new ColumnPrinter(schema.field(0).type());
        return (Chunk rows, TextBuffer text) -> {
            StringColumn lines = printer.print(rows.column(0));
            for (int row = 0; row < rows.size(); row++) {
                int length = lines.isNull(row) ? 0 : requireOneLine(lines, row);
                byte[] out = text.reserve(length + 1);
                System.arraycopy(lines.bytes(), lines.start(row), out, text.size(), length);
                out[text.size() + length] = '\n';
                text.extendTo(text.size() + length + 1);
            }
        };
    }

    /** Returns the length of a value. */
    private static int requireOneLine(StringColumn lines, int row) {
        int start = lines.start(row);
        int end = lines.end(row);
        if (Words.indexOf(lines.bytes(), start, end, (byte) '\n') < end
                || Words.indexOf(lines.bytes(), start, end, (byte) '\r') < end) {
            throw new DataException(Messages.quote(lines.text(row))
                    + " holds a line break, so it cannot be one line. Replace that, or write CSV.");
        }
        return end - start;
    }

    @Override
    public boolean canStartOver() {
        return destination.isStaged();
    }

    @Override
    public boolean confirmsGuesses() {
        return true;
    }
}
