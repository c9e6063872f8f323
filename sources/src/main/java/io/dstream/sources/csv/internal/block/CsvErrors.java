package io.dstream.sources.csv.internal.block;

import io.dstream.DataException;
import io.dstream.Remedy;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import java.nio.charset.Charset;

/** The wording of the reader's errors. Most are the part that follows the file and the line. */
public final class CsvErrors {
    private static final int NEAR_THE_TOP = 30;
    private static final int LONG_DIGITS = 19;
    private static final Diagnostic SET_ASIDE =
            Diagnostic.of("set such rows aside with ", Remedies.BAD_ROWS.with("FILE", "BadRows.divertTo(file)"), ".");

    private CsvErrors() {}

    public static String place(Input input, long line) {
        return Messages.visible(input.name()) + ", line " + line;
    }

    /** Returns a failure of structure, which near the top of a file may come of a wrong header. */
    public static DataException ofStructure(Input input, long line, Diagnostic problem) {
        Diagnostic hint = Diagnostic.of(
                "\nIf the table starts lower down, pass the lines above its header with ",
                Remedies.SKIP.with("N"),
                ".");
        return TextErrors.at(input.name(), line, line <= NEAR_THE_TOP ? Diagnostic.of(problem, hint) : problem);
    }

    static Diagnostic fieldCount(int found, CsvFile file, boolean mayBeComment) {
        Object fix = found > file.width()
                ? Diagnostic.of(
                        "Put quotes around values that hold " + Messages.quote(file.dialect().separatorText)
                                + ", name another separator with ",
                        Remedies.DELIMITER,
                        ", ")
                : Diagnostic.of(
                        "Fill short rows with ",
                        Remedies.BAD_ROWS.with("pad", "BadRows.pad()"),
                        ", leave out last lines with ",
                        Remedies.SKIP_FOOTER.with("N"),
                        ", ");
        if (mayBeComment) {
            fix = Diagnostic.of("Skip comments with ", Remedy.of("comment").with("'#'"), ", ");
        } else if (found == file.width() + 1 && file.hasHeader()) {
            fix = Diagnostic.of(
                    fix, "use ", Remedies.ROW_NAMES, " if each row starts with a name that the header lacks, ");
        }
        return Diagnostic.of(
                ": the row has " + Messages.count(found, "field") + ", but the "
                        + (file.hasHeader() ? "header" : "first row") + " has " + file.width() + ".\n",
                fix,
                "or ",
                SET_ASIDE);
    }

    public static Diagnostic quote(RecordScanner.Flaw flaw, CsvDialect dialect) {
        Object problem = switch (flaw) {
            case INNER_QUOTE ->
                dialect.escape == CsvOptions.NONE
                        ? Diagnostic.of(
                                "a quoted value holds a quote that is not doubled.\nDouble it, name an escape character with ",
                                Remedies.ESCAPE)
                        : Diagnostic.of(
                                "a quoted value holds a quote that is not escaped.\nIf quotes are doubled, leave out ",
                                Remedies.ESCAPE,
                                "; otherwise escape it");
            case CLOSED_ON_A_LATER_LINE ->
                "a quote is never closed: the next one is in the middle of a later line.\nClose it";
            default -> "a quote is never closed.\nClose it";
        };
        return Diagnostic.of(": ", problem, ", read quotes as text with ", Remedies.NO_QUOTES, ", or ", SET_ASIDE);
    }

    public static Diagnostic recordTooLong(int limit, boolean insideQuotes) {
        return Diagnostic.of(
                ": the record is longer than the limit of " + MemoryBudget.describe(limit)
                        + " (64 MiB, or a quarter of the memory budget if that is less).",
                insideQuotes ? Diagnostic.of("\nProbably a quote is never closed. Close it, or ", SET_ASIDE) : "");
    }

    public static Diagnostic tooManyColumns(int found) {
        return Diagnostic.of(": there are " + found + " columns, and the limit is 100,000.");
    }

    public static Diagnostic encoding(Charset encoding) {
        return Diagnostic.of(
                ": the text is not valid " + encoding.name() + ".\nName the file's encoding with ",
                Remedies.ENCODING,
                ", such as windows-1252 for one from Excel on Windows.");
    }

    public static Diagnostic zeroByte() {
        return Diagnostic.of(
                ": the header holds a zero byte, so this is a binary file or UTF-16 with no byte order mark."
                        + "\nFor the latter, use ",
                Remedies.ENCODING.with("UTF-16LE"),
                " or UTF-16BE.");
    }

    public static Diagnostic misfit(String column, String value, ColumnFormat format) {
        Type type = format.type();

        if (!format.declared()) {
            return TextErrors.misfit(
                    column,
                    value,
                    "not " + type.withArticle() + ", as it was on an earlier pass. Has the file changed?");
        }
        Object fix;
        if ((type.isNumber() || type.isDecimal()) && value.matches("[-+]?[0-9.]*,[0-9.,]+")) {
            fix = Diagnostic.of("Name the decimal mark with ", Remedies.DECIMAL);
        } else if (type.isInteger() && value.matches("[-+]?[0-9]*\\.[0-9]+")) {
            fix = "Declare it as float64";
        } else if (type.hasUnit() && type.unit() == TickUnit.MICROS && value.matches("(?s).*\\.[0-9]{7}.*")) {
            fix = "Declare it as " + type.withUnit(TickUnit.NANOS);
        } else if (type.kind() == Type.Kind.BINARY) {
            fix = "Write it as \\x and two hexadecimal digits for each byte, read it as string and convert that";
        } else if (type.isDecimal() && value.matches("[-+]?[0-9.]+")) {
            fix = "Declare a decimal with more digits";
        } else if (type.isNested()) {
            fix = "Write it as JSON of that type, read it as string";
        } else if (type.kind() == Type.Kind.DATE && value.matches("(?s).*[0-9]:[0-9]{2}.*")) {
            fix = "Declare it as timestamp and take its date with date(t)";
        } else if (type.isInteger() && value.matches("[-+]?[0-9]+")) {
            fix = "Declare a type whose range holds it, such as "
                    + (value.length() < LONG_DIGITS ? "int64" : "decimal(38,0) or string");
        } else if (format.isCalendar()) {
            fix = Diagnostic.of("Give its pattern with ", Remedies.DATE_FORMAT, ", declare another type");
        } else {
            fix = Diagnostic.of("Declare another type, make the value null with ", Remedies.NULL);
        }
        String basis = format.spelling() == ColumnSpelling.PATTERN ? " in the format given" : ", the type declared";
        return TextErrors.misfit(
                column, value, "not " + type.withArticle() + basis + " for it.\n", fix, ", or ", SET_ASIDE);
    }
}
