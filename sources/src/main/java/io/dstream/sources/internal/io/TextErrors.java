package io.dstream.sources.internal.io;

import io.dstream.DataException;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;

/** The errors that CSV and JSON Lines word alike. A problem is the part of a message that follows the file and the line. */
public final class TextErrors {
    private TextErrors() {}

    public static DataException at(String input, long line, Diagnostic problem) {
        return new DataException(
                Messages.aboutFile(input, ", line " + line, problem).at(Place.line(input, line)));
    }

    /** Returns the problem of a value that "is" what the last parts say. */
    public static Diagnostic misfit(String column, String value, Object... what) {
        return Diagnostic.of(
                        ", column " + Messages.quote(column) + ": " + Messages.quote(value) + " is ",
                        Diagnostic.of(what))
                .inColumn(column)
                .about(value);
    }

    /** Returns what a record is that exceeds its limit. */
    public static String longerThan(int limit) {
        return "longer than the limit of " + MemoryBudget.describe(limit)
                + " (64 MiB, or a quarter of the memory budget if that is less).";
    }

    public static PlanException cannotHaveDateFormat(String column, Type declared) {
        return new PlanException(Diagnostic.of("Column " + Messages.quote(column) + " is declared as " + declared
                        + ", so it cannot have a date format.")
                .inColumn(column));
    }
}
