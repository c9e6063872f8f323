package io.dstream.cli.files;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.Csv;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An argument of the form {@code [COL=]TEXT}.
 *
 * @param column the column that it is for, or null if it is for all
 * @param text the rest
 */
record ColumnText(@Nullable String column, String text) {
    /** Takes what stands before an equals sign for a column only if the file has one of that name. */
    static ColumnText parse(String given, Csv csv, CommandContext context) {
        int first = given.indexOf('=');
        if (first <= 0) {
            return new ColumnText(null, given);
        }
        List<String> columns = csv.columnNames();
        for (int equals = first; equals >= 0; equals = given.indexOf('=', equals + 1)) {
            String name = QuotedNames.unquote(given.substring(0, equals));
            if (columns.stream().anyMatch(name::equalsIgnoreCase)) {
                return new ColumnText(name, given.substring(equals + 1));
            }
        }
        // A misspelt column would otherwise leave the option without effect, and without a word.
        context.settings()
                .notices()
                .accept("All of " + Messages.quote(given) + " is taken as text, for every column. "
                        + Messages.unknown("column", given.substring(0, first), columns));
        return new ColumnText(null, given);
    }
}
