package io.dstream.sources.csv.internal.convert;

import io.dstream.sources.csv.internal.value.CsvColumnSpec;

/** Hears what the converters found in the values of a block. */
public interface ValueObserver {
    /** The causes of notices that show in the rows, rather than in the choice of a type. */
    enum Cause {
        MERGED_CODES,
        NULL_WORDS,
        SPACES,
        END_OF_DAY
    }

    /** Keeps what to say of a column, after its name, unless there is something for that cause already. */
    void add(Cause cause, CsvColumnSpec spec, Object... words);

    /** Returns the padding that a column has had in the file being read. */
    PaddingTally paddingOf(CsvColumnSpec spec);
}
