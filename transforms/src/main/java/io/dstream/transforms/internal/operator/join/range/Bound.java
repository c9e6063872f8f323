package io.dstream.transforms.internal.operator.join.range;

import io.dstream.internal.hash.SortKey;

/**
 * An inequality between a column of each table of a join, whose values are stored alike.
 *
 * @param left the position of the left column
 * @param right that of the right one
 * @param isUpper whether the left value is the most that the right one may be, rather than the least
 * @param isStrict whether they must also differ
 */
public record Bound(int left, int right, boolean isUpper, boolean isStrict) {
    /** Returns the same inequality with the tables swapped. */
    public Bound mirrored() {
        return new Bound(/* left= */ right, /* right= */ left, !isUpper, isStrict);
    }

    /** Returns the order of the left column, in which a later value admits more right rows. */
    public SortKey leftOrder() {
        return new SortKey(left, !isUpper);
    }

    /** Returns the order of the right column, in which the rows that a left one admits come first. */
    public SortKey rightOrder() {
        return new SortKey(right, !isUpper);
    }
}
