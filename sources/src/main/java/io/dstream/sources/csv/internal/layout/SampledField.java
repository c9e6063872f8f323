package io.dstream.sources.csv.internal.layout;

import java.util.Locale;
import java.util.Set;

/** One field of a sampled line. */
public final class SampledField {
    private static final int FIRST_YEAR = 1800;
    private static final int LAST_YEAR = 2100;
    private static final int LONGEST_INTEGER = 15;
    private static final int LONGEST_PLACEHOLDER = 7;
    private static final String AROUND_DIGITS = " .,:/-+%()<>'$€£";

    /** Grouped digits, a telephone number or an amount. Other numbers with spaces between them are several values. */
    private static final String SPACED_FIGURE = "-?\\d{1,3}( \\d{3}){1,5}([.,]\\d+)?|(0\\d|[+(])[^.]*|.*[%$€£].*";

    private static final String COMPACT_DATE = "(19|20)\\d\\d(0[1-9]|1[0-2])([0-3]\\d)?";

    private static final Set<String> PLACEHOLDERS = Set.of(
            "-", "--", "---", ".", "..", "?", "*", "nan", "inf", "-inf", "none", "nil", "n.a.", "tbd", "unknown",
            "missing");

    /** What a field looks like. */
    public enum Kind {
        EMPTY,
        /** A word for null or a placeholder, which may stand in a column of any type. */
        MISSING,
        NUMBER,
        DATE,
        BOOL,
        /** Digits and punctuation, such as a price, a time of day or a telephone number. */
        FIGURE,
        TEXT
    }

    static final SampledField EMPTY = new SampledField("", Kind.EMPTY, false, false);

    final String text;
    final Kind kind;
    final boolean isQuoted;
    final boolean isPadded;

    /**
     * Makes a field.
     *
     * @param read what the reader of values makes of the text
     * @param isPadded whether a space comes before it
     */
    public SampledField(String text, Kind read, boolean isQuoted, boolean isPadded) {
        this.text = text;
        this.kind = read == Kind.TEXT ? kindOfText(text) : read;
        this.isQuoted = isQuoted;
        this.isPadded = isPadded;
    }

    private static Kind kindOfText(String text) {
        if (text.length() <= LONGEST_PLACEHOLDER && PLACEHOLDERS.contains(text.toLowerCase(Locale.ROOT))) {
            return Kind.MISSING;
        }
        int digits = 0;
        for (int index = 0; index < text.length(); index++) {
            if (isDigit(text.charAt(index))) {
                digits++;
            } else if (AROUND_DIGITS.indexOf(text.charAt(index)) < 0) {
                return Kind.TEXT;
            }
        }
        return digits == 0 || (text.indexOf(' ') >= 0 && !text.matches(SPACED_FIGURE)) ? Kind.TEXT : Kind.FIGURE;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    boolean isEmpty() {
        return kind == Kind.EMPTY;
    }

    boolean isText() {
        return kind == Kind.TEXT;
    }

    boolean isValue() {
        return kind != Kind.EMPTY && kind != Kind.MISSING && kind != Kind.TEXT;
    }

    /** Tells whether it is a few digits and nothing else. */
    boolean isNatural() {
        boolean natural = kind == Kind.NUMBER && text.length() <= LONGEST_INTEGER;
        for (int index = 0; natural && index < text.length(); index++) {
            natural = isDigit(text.charAt(index));
        }
        return natural;
    }

    long natural() {
        return Long.parseLong(text);
    }

    boolean isYear() {
        return text.length() == 4 && isNatural() && natural() >= FIRST_YEAR && natural() <= LAST_YEAR;
    }

    /** Tells whether it could be a month or a day without punctuation, such as {@code 202601} or {@code 20260131}. */
    boolean isCompactDate() {
        return (text.length() == "yyyyMM".length() || text.length() == "yyyyMMdd".length())
                && isNatural()
                && text.matches(COMPACT_DATE);
    }

    boolean isFraction() {
        return kind == Kind.NUMBER && (text.indexOf('.') >= 0 || text.indexOf(',') >= 0);
    }

    /** Tells whether it has what names seldom have, and codes and addresses do. */
    boolean isCode() {
        for (int index = 0; index < text.length(); index++) {
            if (isDigit(text.charAt(index)) || text.charAt(index) == '@') {
                return true;
            }
        }
        return text.contains("://");
    }

    /** Tells whether it is a value in quotes that it does not need. */
    boolean isQuotedValue() {
        return isQuoted && isValue() && text.indexOf(',') < 0;
    }

    boolean isCommonName() {
        return isText() && CommonNames.include(text);
    }

    boolean isOneWord() {
        return text.indexOf(' ') < 0;
    }
}
