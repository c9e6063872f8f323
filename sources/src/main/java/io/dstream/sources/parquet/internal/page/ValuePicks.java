package io.dstream.sources.parquet.internal.page;

import io.dstream.ColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.Scratch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which value each of some rows has, in a page that leaves out its nulls. A null is given the value of a neighbour and is marked
 * afterwards, so that the values go straight to their rows.
 */
final class ValuePicks {
    private int[] picks = {};
    private int[] nullRows = {};
    private int nulls;

    /**
     * Takes so many rows from a first one of a page, and tells whether any has a value.
     *
     * @param rows how far each lies after the first, or null if they follow each other
     */
    boolean find(HeldDataPage page, int first, int @Nullable [] rows, int count) {
        picks = Scratch.atLeast(picks, count);
        nullRows = Scratch.atLeast(nullRows, count);
        nulls = 0;
        long[] present = Objects.requireNonNull(page.present());
        if (rows == null) {
            findAll(present, first, count, page.valuesBefore(first) - 1);
        } else {
            findSome(page, present, first, rows, count);
        }
        if (nulls == count) {
            return false;
        }
        // The first nulls have no value before them among these rows.
        int leading = 0;
        while (leading < nulls && nullRows[leading] == leading) {
            leading++;
        }
        for (int index = 0; index < leading; index++) {
            picks[index] = picks[leading];
        }
        return true;
    }

    private void findAll(long[] present, int first, int count, int valueBefore) {
        int value = valueBefore;
        for (int done = 0; done < count; ) {
            int row = first + done;
            int some = Math.min(Long.SIZE - (row & (Long.SIZE - 1)), count - done);
            long bits = present[row >>> 6] >>> row;
            for (long absent = ~bits & -1L >>> -some; absent != 0; absent &= absent - 1) {
                nullRows[nulls++] = done + Long.numberOfTrailingZeros(absent);
            }
            for (int end = done + some; done < end; done++, bits >>>= 1) {
                value += (int) bits & 1;
                picks[done] = value;
            }
        }
    }

    private void findSome(HeldDataPage page, long[] present, int first, int[] rows, int count) {
        int found = 0;
        int value = 0;
        for (int index = 0; index < count; index++) {
            int row = first + rows[index];
            int isNull = (int) (~present[row >>> 6] >>> row) & 1;
            // A null must not pick the value of a row that was dropped, which may be bad.
            value += (page.valuesBefore(row) - value) & (isNull - 1);
            picks[index] = value;
            nullRows[found] = index;
            found += isNull;
        }
        nulls = found;
    }

    /** Returns an array that starts with the number of each row's value in the page. */
    int[] array() {
        return picks;
    }

    void markNulls(ColumnBuffer values) {
        for (int index = 0; index < nulls; index++) {
            values.setNull(nullRows[index]);
            if (values instanceof StringColumnBuffer text) {
                text.set(nullRows[index], 0, 0);
            }
        }
    }

    void markNulls(int[] codes, int nullCode) {
        for (int index = 0; index < nulls; index++) {
            codes[nullRows[index]] = nullCode;
        }
    }
}
