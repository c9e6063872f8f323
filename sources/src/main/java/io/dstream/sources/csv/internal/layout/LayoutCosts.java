package io.dstream.sources.csv.internal.layout;

/**
 * The one scale on which layouts are compared. A header of names over typed columns costs nothing, and each thing that a
 * layout leaves unexplained adds to that: about 1 for what files often have, and 8 for what they seldom have. A ragged
 * layout ends in an error, so its cost is also the point beyond which no guess is made.
 */
final class LayoutCosts {
    static final double NEVER = Double.POSITIVE_INFINITY;

    /** A runner-up that costs less than this much more gets a notice. */
    static final double CLOSE = 2;

    // The separator.
    static final double ONE_COLUMN = 3;
    static final double ALIGNED_SPACES = 1;
    static final double SINGLE_SPACES = 4;
    /** Two words to a line, as in {@code Room 12}, are more often one value than two. */
    static final double WORD_AND_NUMBER = 8;

    static final double OTHER_SEPARATOR_IN_TOP = 2;
    static final double OTHER_SEPARATOR_IN_ROWS = 6;
    static final double SPLIT_QUOTES = 8;
    static final double UNSPLIT_TOP = 25;
    static final double UNSPLIT_ALIGNED = 6;
    static final double BROKEN_TOP = 60;

    // The rows.
    static final double NO_TYPED_COLUMN = 8;
    static final double RAGGED = 4;
    static final double ALL_ROWS_RAGGED = 16;
    static final double STRANGE_ROW = 3;
    static final double FURTHER_STRANGE_CELL = 2;
    static final double NAMES_AS_ROW = 6;
    static final double ALL_STRANGE_ROWS = 9;
    static final double GAP_IN_TABLE = 3;
    static final double COMMENT_AS_ROW = 1;

    // The top line.
    static final double NO_HEADER = 1;
    static final double NO_HEADER_OVER_TEXT = 3;
    static final double NO_HEADER_BELOW_PREAMBLE = 2;
    static final double BLANK_NAME = 2;
    static final double ALL_BLANK_NAMES = 8;
    static final double COMMENT_AS_HEADER = 4;
    static final double ROW_NAMES = 1;
    static final double BARE_ROW_NAMES = 3;

    // The preamble.
    static final double PREAMBLE = 0.5;
    static final double PREAMBLE_LINE = 0.1;
    static final double ONE_WORD_TITLE = 2;
    static final double SENTENCE = 1.5;
    static final double NAMES_SET_APART = 3;
    static final double NAMES_AS_WIDE = 4;
    static final double VALUE_THAT_FITS = 1.2;
    static final double ROW_THAT_FITS = 4;
    static final double ROW_OF_ANOTHER_TABLE = 8;
    /** For a header that only the evenness of the rows tells from a list of values. Each separator in them takes off 1. */
    static final double UNPROVEN_SPLIT = 7;

    // A row of units.
    static final double UNITS = 2;
    static final double KNOWN_UNIT = -1;
    static final double POSSIBLE_UNIT = 1.2;
    static final double UNKNOWN_UNIT = 1.6;
    static final double ALL_UNKNOWN_UNITS = 6.5;
    static final double DOUBTFUL_UNIT = 2;
    static final double UNIT_WITHOUT_NAME = 3;
    static final double TEXT_AMONG_UNITS = 3;
    static final double NO_UNIT = -0.7;

    private LayoutCosts() {}
}
