package io.dstream.sinks.xlsx;

import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.xlsx.internal.XlsxWriter;
import io.dstream.sources.xlsx.internal.SheetNames;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an Excel workbook of one sheet, as a stream. Text is never a formula, and a value that a cell of its type would change is
 * written as text. It is immutable.
 */
public final class XlsxSink implements Sink {
    private static final String FIRST_SHEET = "Sheet1";

    private final Destination destination;
    private final @Nullable String sheet;

    private XlsxSink(Destination destination, @Nullable String sheet) {
        this.destination = destination;
        this.sheet = sheet;
    }

    /** Writes a file that appears only when it is complete. It replaces a workbook only if that has one sheet, of the name that
     * {@link #sheet} gives, if any. */
    public static XlsxSink to(Path file) {
        return new XlsxSink(Destination.ofFile(file, "xlsx"), null);
    }

    /** Writes to a stream, under a name for messages. The stream is flushed but not closed. */
    public static XlsxSink to(OutputStream stream, String name) {
        return new XlsxSink(Destination.of(stream, name), null);
    }

    /** Names the sheet, which is otherwise {@code Sheet1}. */
    public XlsxSink sheet(String name) {
        if (name.length() > 31 || !name.matches("(?!')[^\\p{Cc}\\\\/?*\\[\\]:]+(?<!')")) {
            throw new PlanException(
                    "A sheet cannot be named " + Messages.quote(name)
                            + ". Excel allows 1 to 31 characters, with none of \\ / ? * [ ] : and no apostrophe at either end.");
        }
        return new XlsxSink(destination, name);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        Path file = destination.file();
        List<String> old = file == null ? List.of() : SheetNames.of(file, run);
        if (old.size() > 1 || (old.size() == 1 && sheet != null && !sheet.equalsIgnoreCase(old.get(0)))) {
            throw new PlanException(Messages.aboutFile(
                    destination.name(),
                    " has other sheets, which would be lost: " + Messages.list(old)
                            + ". A sheet cannot be added to a workbook. Name another file, or delete this one first."));
        }
        return new XlsxWriter(schema, sheet == null ? FIRST_SHEET : sheet, destination, run);
    }

    @Override
    public boolean canStartOver() {
        return destination.isStaged();
    }
}
