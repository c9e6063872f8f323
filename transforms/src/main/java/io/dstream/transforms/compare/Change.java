package io.dstream.transforms.compare;

import java.util.Locale;

/** The kinds of difference. Each prints as it does in the table of {@link Differences}. */
public enum Change {
    /** A cell has another value. */
    CHANGED,
    /** A row is only on the left. */
    LEFT_ONLY,
    /** A row is only on the right. */
    RIGHT_ONLY;

    private final String text = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
        return text;
    }
}
