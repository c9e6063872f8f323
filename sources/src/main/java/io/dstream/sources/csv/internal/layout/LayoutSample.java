package io.dstream.sources.csv.internal.layout;

import java.util.List;

/** The first records of a file, as one separator splits them. */
public interface LayoutSample {
    /** The separators that are looked for. The comma comes first, since it is what a file of one column gets. */
    String SEPARATORS = ",;\t|";

    /** Stands for runs of spaces and tabs. */
    String WHITESPACE = "whitespace";

    /** Returns the separator as the user would name it. */
    String separator();

    /** Returns the records that are not empty, of which there is at least one. */
    List<? extends SampledLine> lines();

    /** Tells whether runs of spaces separate the fields. */
    default boolean isWhitespace() {
        return separator().equals(WHITESPACE);
    }
}
