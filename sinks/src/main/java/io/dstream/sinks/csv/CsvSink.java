package io.dstream.sinks.csv;

import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.csv.internal.CsvAppend;
import io.dstream.sinks.csv.internal.CsvStyle;
import io.dstream.sinks.csv.internal.CsvWriter;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.csv.internal.layout.LayoutSample;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes UTF-8 CSV that reads back, under the same types, as the same values. It is immutable. */
public final class CsvSink implements Sink {
    private final Destination destination;
    private final CsvStyle style;

    private CsvSink(Destination destination, CsvStyle style) {
        this.destination = destination;
        this.style = style;
    }

    /**
     * Writes a file that appears only when it is complete, and may be an input of the same run. It is compressed if its
     * extension says so, and separated by tabs if that is {@code .tsv} or {@code .tab}, and by bars if
     * it is {@code .psv}.
     */
    public static CsvSink to(Path file) {
        String name = file.toString();
        String separator = name.matches("(?is).*\\.(tsv|tab)(\\.[a-z0-9]+)?")
                ? "\t"
                : name.matches("(?is).*\\.psv(\\.[a-z0-9]+)?") ? "|" : ",";
        return new CsvSink(Destination.of(file), new CsvStyle(separator));
    }

    /** Writes to a stream, under a name for messages. The stream is flushed but not closed. */
    public static CsvSink to(OutputStream stream, String name) {
        return new CsvSink(Destination.of(stream, name), new CsvStyle(","));
    }

    /** Names the separator, which may be several characters. */
    public CsvSink delimiter(String separator) {
        if (separator.isEmpty() || separator.matches("(?s).*[\"\r\n].*")) {
            throw new PlanException("The delimiter " + Messages.quote(separator)
                    + " cannot be used: it must not be empty, or hold a quote or a line break.");
        }
        if (separator.equals(LayoutSample.WHITESPACE)) {
            throw new PlanException(
                    "Runs of spaces can be read but not written. Name one separator, such as ' ' or tab.");
        }
        return new CsvSink(destination, style.with(copy -> copy.separator = separator));
    }

    /** Writes for Excel: a byte order mark, CR LF, and an apostrophe before text that would start a formula. */
    public CsvSink spreadsheet() {
        return new CsvSink(destination, style.with(copy -> {
            copy.forSpreadsheet = true;
            copy.lineEnd = "\r\n";
        }));
    }

    /**
     * Writes a row of nulls as an empty row, for a reader that keeps those. By default it holds one {@code ""}, which a
     * column of text would take for the empty string.
     */
    public CsvSink keepEmptyRows() {
        return new CsvSink(destination, style.with(copy -> copy.keepsEmptyRows = true));
    }

    /** Leaves out the header. */
    public CsvSink noHeader() {
        return new CsvSink(destination, style.with(copy -> copy.hasHeader = false));
    }

    /** Writes a null as a text such as {@code NA} or {@code \N}. A string that equals it is quoted. */
    public CsvSink nullText(String text) {
        return new CsvSink(destination, style.with(copy -> copy.nullText = text));
    }

    /**
     * Returns a sink that adds rows to the file, or starts it. Columns are matched by name: one that the rows lack is null,
     * and one that the file lacks is refused. The file keeps its separator and line ends, and a failure leaves it as it was.
     */
    public Sink append() {
        if (!style.hasHeader) {
            throw new PlanException("Rows are appended by the names of their columns, so the file must have a header.");
        }
        return new CsvAppend(destination.fileToAppendTo(), style);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return new CsvWriter(schema, style, true, destination, run);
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
