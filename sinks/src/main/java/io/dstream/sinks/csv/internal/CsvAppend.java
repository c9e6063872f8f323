package io.dstream.sinks.csv.internal;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.append.ColumnsByName;
import io.dstream.sinks.internal.append.TextAppend;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.Compression;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds rows to a CSV file, in the order of its columns and with its separator and line ends. */
public final class CsvAppend extends TextAppend {
    private final CsvStyle style;

    public CsvAppend(Path path, CsvStyle style) {
        super(path);
        this.style = style;
    }

    @Override
    protected Csv read(Path file, @Nullable Compression compression) {
        Csv csv = compression == null ? Csv.read(file) : Csv.read(file).compression(compression);
        return isCommon(style.separator) ? csv : csv.delimiter(style.separator);
    }

    private static boolean isCommon(String separator) {
        return separator.length() == 1 && CsvStyle.COMMON_SEPARATORS.contains(separator);
    }

    /** Among decimal commas, a new {@code 1.234} would otherwise pass for a whole number. */
    @Override
    protected Source readBack(Path file, @Nullable Compression compression) {
        Csv csv = read(file, compression).decimal('.');
        return style.nullText.isEmpty() ? csv : csv.nullText(style.nullText);
    }

    @Override
    protected Writer start(Schema schema, Destination destination, Run run) {
        return new CsvWriter(schema, style, true, destination, run);
    }

    @Override
    protected Writer resume(Schema schema, Schema old, String lineEnd, Destination destination, Run run) {
        CsvStyle likeOld = style.copy();
        Csv file = read(path, Compression.of(path).orElse(null));
        List<String> header = file.columnNames();
        likeOld.separator = separator(file, header);
        likeOld.lineEnd = lineEnd;
        ColumnsByName columns = ColumnsByName.underHeader(old.names(), schema, path);
        columns.reportGaps(run);
        // A separator at the end of each line makes a field that is no column of the table.
        ColumnsByName fields = ColumnsByName.underHeader(header, columns.schema(), path);
        return columns.before(fields.before(new CsvWriter(fields.schema(), likeOld, false, destination, run)));
    }

    /** Returns the separator that gives the names which the reader found. */
    private String separator(Csv old, List<String> names) {
        List<String> candidates = isCommon(style.separator)
                ? List.of((style.separator + CsvStyle.COMMON_SEPARATORS.replace(style.separator, "")).split("", 0))
                : List.of(style.separator);
        for (String separator : candidates) {
            if (splitsInto(names, old.delimiter(separator))) {
                return separator;
            }
        }
        throw new PlanException(Diagnostic.of(
                "Cannot append to ",
                Messages.aboutFile(path),
                ": its columns are not separated by a comma, semicolon, tab or bar. Name its separator with ",
                Remedies.DELIMITER,
                "."));
    }

    private static boolean splitsInto(List<String> names, Csv csv) {
        try {
            return csv.columnNames().equals(names);
        } catch (DataException wrongSeparator) {
            return false;
        }
    }
}
