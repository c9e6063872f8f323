package io.dstream.sources.arrow.internal.decode;

import io.dstream.DataException;
import io.dstream.Type;
import io.dstream.internal.text.Messages;

/**
 * How far the type of a column strays from the declared one. Arrow does not enforce the precision of a decimal, and some
 * writers end a day at 24:00 or leave a clock reading in a date.
 */
public enum TypeWidening {
    NONE,
    /** Decimals have 38 digits, times of day are durations, and dates of 64 bits are timestamps. */
    WIDE,
    /** Decimals are text. */
    TEXT;

    public TypeWidening next() {
        return this == NONE ? WIDE : TEXT;
    }

    /** A value needs more widening. */
    public static final class Misfit extends DataException {
        private static final long serialVersionUID = 1;

        Misfit(String column, Type type) {
            super("Column " + Messages.quote(column) + " of the Arrow data holds a value that is not "
                    + type.withArticle()
                    + ", its declared type. Give Arrow.from a supplier of readers, so that a wider type can be found.");
        }
    }
}
