package io.dstream.sinks.table;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.table.internal.AlignedWriter;
import io.dstream.sinks.table.internal.GridStyle;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Writes a whole table for people to read, in aligned columns of plain text or Markdown. A null is blank, and control characters
 * are spelt out. The rows wait in a temporary file until the widths are known. It is immutable.
 */
public final class AlignedSink implements Sink {
    private final Destination destination;
    private final GridStyle style;

    private AlignedSink(Destination destination, GridStyle style) {
        this.destination = destination;
        this.style = style;
    }

    /** Writes a file that appears only when it is complete. Its extension may compress it. */
    public static AlignedSink to(Path file) {
        return new AlignedSink(Destination.of(file), GridStyle.PLAIN);
    }

    /** Writes to a stream, under a name for messages. The stream is flushed but not closed. */
    public static AlignedSink to(OutputStream stream, String name) {
        return new AlignedSink(Destination.of(stream, name), GridStyle.PLAIN);
    }

    /** Writes a table of GitHub's Markdown, in which no value is taken for markup. */
    public AlignedSink markdown() {
        return new AlignedSink(destination, GridStyle.MARKDOWN);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return new AlignedWriter(schema, style, destination, run);
    }

    @Override
    public boolean canStartOver() {
        return true;
    }
}
