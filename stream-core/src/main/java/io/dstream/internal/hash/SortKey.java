package io.dstream.internal.hash;

import java.util.ArrayList;
import java.util.List;

/**
 * One column of a key. Nulls come last in both directions.
 *
 * @param position the column, from 0; the position after the last column stands for the segment numbers
 * @param descending whether high values come first
 */
public record SortKey(int position, boolean descending) {
    /** Returns the columns at some positions, each in ascending order. */
    public static List<SortKey> ascending(int... positions) {
        List<SortKey> keys = new ArrayList<>();
        for (int position : positions) {
            keys.add(new SortKey(position, false));
        }
        return keys;
    }
}
