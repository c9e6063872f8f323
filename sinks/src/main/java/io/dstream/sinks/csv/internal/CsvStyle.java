package io.dstream.sinks.csv.internal;

import io.dstream.sources.internal.io.CopyOnWrite;

/** How CSV is spelt. */
public final class CsvStyle extends CopyOnWrite<CsvStyle> {
    /** What a reader may take for the separator. */
    static final String COMMON_SEPARATORS = ",;\t|";

    public String separator;
    public String lineEnd = "\n";

    /** What stands for a null. */
    public String nullText = "";

    public boolean hasHeader = true;
    public boolean forSpreadsheet;
    public boolean keepsEmptyRows;

    /** Whether to quote what a reader could take for a headless first row, a repeated header or a total. */
    boolean guardsLayout;

    public CsvStyle(String separator) {
        this.separator = separator;
    }

    /** Returns the style for a file, which is more likely to be read again than looked at. */
    CsvStyle forFile() {
        CsvStyle copy = copy();
        copy.guardsLayout = true;
        return copy;
    }

    /** Tells whether a row of null text must be told apart from one that holds the empty string. */
    boolean marksNullRows() {
        return !forSpreadsheet && !keepsEmptyRows && nullText.isEmpty();
    }

    /** Returns the line end that marks such a row, which is the one that the other rows do not have. */
    static String otherThan(String lineEnd) {
        return lineEnd.equals("\n") ? "\r\n" : "\n";
    }

    /** Returns the characters that a reader of values in a table of some width may split at. */
    String separatorsToQuote(int width) {
        // A spreadsheet splits at whichever separator its locale uses, and a lone column is read as if it had commas.
        return forSpreadsheet
                ? separator + COMMON_SEPARATORS
                : width == 1 && !separator.equals(",") ? separator + "," : separator;
    }

    boolean separatorOccursInNumbersOrTimes() {
        return separator
                .chars()
                .anyMatch(character -> Character.isLetterOrDigit(character) || "-+.:\\".indexOf(character) >= 0);
    }
}
