package io.dstream.cli.files;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.Csv;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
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
            ColumnText split = splitAt(equals, given);
            if (columns.stream().anyMatch(name -> name.equalsIgnoreCase(split.column))) {
                return split;
            }
        }
        // A misspelt column would otherwise leave the option without effect, and without a word.
        context.settings()
                .notices()
                .accept("All of " + Messages.quote(given) + " is taken as text, for every column. "
                        + Messages.unknown("column", given.substring(0, first), columns));
        return new ColumnText(null, given);
    }

    /** Takes the position of the equals sign, or -1 if there is none. */
    static ColumnText splitAt(int equals, String given) {
        return equals <= 0
                ? new ColumnText(null, given)
                : new ColumnText(QuotedNames.unquote(given.substring(0, equals)), given.substring(equals + 1));
    }

    /** Gives it to the form of an option that it calls for. */
    <S> S set(Function<String, S> forAll, BiFunction<String, String, S> forColumn) {
        return column == null ? forAll.apply(text) : forColumn.apply(column, text);
    }
}
