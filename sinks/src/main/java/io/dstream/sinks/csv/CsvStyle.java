package io.dstream.sinks.csv;

/** How CSV is spelt. */
record CsvStyle(String separator, boolean forSpreadsheet, boolean keepsEmptyRows, String lineEnd) {
    /** What a reader may take for the separator. */
    static final String COMMON_SEPARATORS = ",;\t|";

    CsvStyle(String separator, boolean forSpreadsheet, boolean keepsEmptyRows) {
        this(separator, forSpreadsheet, keepsEmptyRows, forSpreadsheet ? "\r\n" : "\n");
    }

    CsvStyle withSeparator(String other) {
        return new CsvStyle(other, forSpreadsheet, keepsEmptyRows, lineEnd);
    }

    CsvStyle withLineEnd(String other) {
        return new CsvStyle(separator, forSpreadsheet, keepsEmptyRows, other);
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
