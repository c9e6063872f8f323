package io.dstream.sinks.csv.internal;

/**
 * How CSV is spelt.
 *
 * @param guardsLayout whether to quote what a reader could take for a headless first row, a repeated header or a total
 * @param nullText what stands for a null
 */
public record CsvStyle(
        String separator,
        boolean forSpreadsheet,
        boolean keepsEmptyRows,
        String lineEnd,
        boolean guardsLayout,
        boolean hasHeader,
        String nullText) {
    /** What a reader may take for the separator. */
    static final String COMMON_SEPARATORS = ",;\t|";

    public CsvStyle(String separator) {
        this(separator, false, false, "\n", false, true, "");
    }

    public CsvStyle spreadsheet() {
        return new CsvStyle(separator, true, keepsEmptyRows, "\r\n", guardsLayout, hasHeader, nullText);
    }

    public CsvStyle keepingEmptyRows() {
        return new CsvStyle(separator, forSpreadsheet, true, lineEnd, guardsLayout, hasHeader, nullText);
    }

    public CsvStyle withoutHeader() {
        return new CsvStyle(separator, forSpreadsheet, keepsEmptyRows, lineEnd, guardsLayout, false, nullText);
    }

    public CsvStyle withNullText(String text) {
        return new CsvStyle(separator, forSpreadsheet, keepsEmptyRows, lineEnd, guardsLayout, hasHeader, text);
    }

    public CsvStyle withSeparator(String other) {
        return new CsvStyle(other, forSpreadsheet, keepsEmptyRows, lineEnd, guardsLayout, hasHeader, nullText);
    }

    CsvStyle withLineEnd(String other) {
        return new CsvStyle(separator, forSpreadsheet, keepsEmptyRows, other, guardsLayout, hasHeader, nullText);
    }

    /** Returns the style for a file, which is more likely to be read again than looked at. */
    CsvStyle forFile() {
        return new CsvStyle(separator, forSpreadsheet, keepsEmptyRows, lineEnd, true, hasHeader, nullText);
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
