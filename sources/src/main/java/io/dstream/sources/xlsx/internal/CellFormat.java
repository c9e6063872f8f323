package io.dstream.sources.xlsx.internal;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What the format of a cell says that its number is, since a sheet has no other sign of a date.
 *
 * @param digits for text, the length to which a code such as {@code 01067} is filled with zeros
 */
public record CellFormat(CellKind kind, int digits) {
    /** Marks a blank cell as the start of a row of nulls, which would else pass for the space around a table. It shows nothing new. */
    public static final String NULL_ROW_CODE = "General\"\"";

    static final CellFormat NULL_ROW = new CellFormat(CellKind.FLOAT, -1);
    static final CellFormat NUMBER = new CellFormat(CellKind.FLOAT, 0);

    /** Quoted and escaped text, padding, colours, locales and conditions, and the words that hold letters of dates. */
    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^\\]]*\\]|general|standard|am/pm|a/p");

    /** Reads a format code, such as {@code dd/mm/yyyy}. */
    static CellFormat of(String code) {
        if (code.equals(NULL_ROW_CODE)) {
            return NULL_ROW;
        }
        if (code.matches("00+")) {
            return new CellFormat(CellKind.TEXT, code.length());
        }
        String letters = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        if (letters.replaceAll("s]?[.,]0+", "s").matches("(?s).*[0#?].*")) {
            return NUMBER;
        }
        boolean hasClock = letters.contains("h") || letters.contains("s");
        if (letters.contains("[")) {
            return of(CellKind.DURATION);
        }
        if (letters.contains("y") || letters.contains("d") || (letters.contains("m") && !hasClock)) {
            return of(!hasClock ? CellKind.DATE : code.endsWith("UTC\"") ? CellKind.INSTANT : CellKind.TIMESTAMP);
        }
        return hasClock ? of(CellKind.TIME) : NUMBER;
    }

    /** Returns a format that ECMA-376 gives a number to, in part 1, section 18.8.30. */
    static CellFormat builtIn(String id) {
        return switch (id) {
            case "14",
                    "15",
                    "16",
                    "17",
                    "27",
                    "28",
                    "29",
                    "30",
                    "31",
                    "34",
                    "35",
                    "36",
                    "50",
                    "51",
                    "52",
                    "53",
                    "54",
                    "55",
                    "56",
                    "57",
                    "58",
                    "71",
                    "72",
                    "73",
                    "74",
                    "81" -> of(CellKind.DATE);
            case "18", "19", "20", "21", "32", "33", "45", "47", "75", "76", "78", "80" -> of(CellKind.TIME);
            case "22", "77" -> of(CellKind.TIMESTAMP);
            case "46", "79" -> of(CellKind.DURATION);
            default -> NUMBER;
        };
    }

    private static CellFormat of(CellKind kind) {
        return new CellFormat(kind, 0);
    }
}
