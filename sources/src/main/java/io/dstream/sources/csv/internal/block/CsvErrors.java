package io.dstream.sources.csv.internal.block;

import io.dstream.DataException;
import io.dstream.ResourceException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.Convention;
import io.dstream.sources.internal.io.Input;
import java.nio.charset.Charset;

/** The wording of the reader's errors. Most are the part that follows the file and the line. */
public final class CsvErrors {
    private static final int NEAR_THE_TOP = 30;
    private static final int LONG_DIGITS = 19;
    private static final String SET_ASIDE = "set such rows aside with --bad-rows FILE.";

    private CsvErrors() {}

    public static String place(Input input, long line) {
        return Messages.visible(input.name()) + ", line " + line;
    }

    public static String otherFiles(int count) {
        return count == 0 ? "" : " Likewise in " + Messages.count(count, "other file") + ".";
    }

    public static DataException at(Input input, long line, String problem) {
        return new DataException(place(input, line) + problem);
    }

    /** Returns a failure of structure, which near the top of a file may come of a wrong header. */
    public static DataException ofStructure(Input input, long line, String problem) {
        String hint = "\nIf the table starts lower down, pass the lines above its header with --skip N.";
        return at(input, line, line <= NEAR_THE_TOP ? problem + hint : problem);
    }

    public static ResourceException changed(Input input) {
        return ResourceException.changed(input.name());
    }

    static String fieldCount(int found, CsvFile file, boolean mayBeComment) {
        String fix = found > file.width()
                ? "Put quotes around values that hold " + Messages.quote(file.dialect().separatorText)
                        + ", name another separator with --delimiter, "
                : "Fill short rows with --bad-rows pad, leave out last lines with --skip-footer N, ";
        if (mayBeComment) {
            fix = "Skip comments with --comment '#', ";
        } else if (found == file.width() + 1 && file.hasHeader()) {
            fix += "use --row-names if each row starts with a name that the header lacks, ";
        }
        return ": the row has " + Messages.count(found, "field") + ", but the "
                + (file.hasHeader() ? "header" : "first row") + " has " + file.width() + ".\n" + fix + "or "
                + SET_ASIDE;
    }

    public static String quote(RecordScanner.Flaw flaw, CsvDialect dialect) {
        String problem = switch (flaw) {
            case INNER_QUOTE ->
                dialect.escape == CsvOptions.NONE
                        ? "a quoted value holds a quote that is not doubled.\nDouble it, name an escape character with --escape"
                        : "a quoted value holds a quote that is not escaped.\nIf quotes are doubled, leave out --escape; otherwise escape it";
            case CLOSED_ON_A_LATER_LINE ->
                "a quote is never closed: the next one is in the middle of a later line.\nClose it";
            default -> "a quote is never closed.\nClose it";
        };
        return ": " + problem + ", read quotes as text with --quote none, or " + SET_ASIDE;
    }

    public static String recordTooLong(int limit, boolean insideQuotes) {
        return ": the record is longer than the limit of " + MemoryBudget.describe(limit)
                + " (64 MiB, or a quarter of the memory budget if that is less)."
                + (insideQuotes ? "\nProbably a quote is never closed. Close it, or " + SET_ASIDE : "");
    }

    public static String tooManyColumns(int found) {
        return ": there are " + found + " columns, and the limit is 100,000.";
    }

    public static String encoding(Charset encoding) {
        return ": the text is not valid " + encoding.name()
                + ".\nName the file's encoding with --encoding, such as windows-1252 for one from Excel on Windows.";
    }

    public static String zeroByte() {
        return ": the header holds a zero byte, so this is a binary file or UTF-16 with no byte order mark."
                + "\nFor the latter, use --encoding UTF-16LE or UTF-16BE.";
    }

    public static String misfit(String column, String value, ColumnFormat reading) {
        Type type = reading.type();
        String start = ", column " + Messages.quote(column) + ": " + Messages.quote(value) + " is not ";
        if (!reading.declared()) {
            return start + type.withArticle() + ", as it was on an earlier pass. Has the file changed?";
        }
        String fix;
        if ((type.isNumber() || type.isDecimal()) && value.matches("[-+]?[0-9.]*,[0-9.,]+")) {
            fix = "Name the decimal mark with --decimal";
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
            fix = "Declare it as timestamp and take its date with cast(truncate(t, '1d') as date)";
        } else if (type.isInteger() && value.matches("[-+]?[0-9]+")) {
            fix = "Declare a type whose range holds it, such as "
                    + (value.length() < LONG_DIGITS ? "int64" : "decimal(38,0) or string");
        } else if (reading.isCalendar()) {
            fix = "Give its pattern with --date-format, declare another type";
        } else {
            fix = "Declare another type, make the value null with --null";
        }
        String basis = reading.spelling() == Convention.PATTERN ? " in the format given" : ", the type declared";
        return start + type.withArticle() + basis + " for it.\n" + fix + ", or " + SET_ASIDE;
    }
}
