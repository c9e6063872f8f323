package io.dstream.transforms.internal.operator.join.table;

import io.dstream.internal.exec.Workers;

/** The rows of a table in the order of their keys' numbers, so that the matches of a key lie together and in their own order. */
public final class RowsByKey {
    /** Each part reads the keys of all rows, so more would not be faster. */
    private static final int MOST_PARTS = 8;

    private static final int BATCH = 1024;

    private final int[] rows;

    /** Where the rows of each key start, and then where the last ones end. It is empty if each key has one row. */
    private final int[] starts;

    RowsByKey(HeldRows held, JoinIndex index) {
        this.rows = new int[index.numberedRows()];
        this.starts = new int[rows.length == index.size() ? 0 : index.size() + 1];
        held.charge((long) Integer.BYTES * (rows.length + starts.length));
        int[] keysOfRows = new int[areUnique() ? 0 : held.size()];
        held.pages.visit(held.pages.parts(), part -> {
            int[] keys = new int[Math.min(held.size(), RowPages.MORSEL_ROWS)];
            return (chunk, first) -> {
                index.numbersOf(chunk, first, keys);
                if (areUnique()) {
                    placeEach(keys, first, chunk.size());
                } else {
                    System.arraycopy(keys, 0, keysOfRows, first, chunk.size());
                }
            };
        });
        if (!areUnique()) {
            int parts = Math.min(held.pages.parts(), MOST_PARTS);
            Workers.of(held.run).forEach(parts, part -> visitKeys(keysOfRows, part, parts, false));
            addUp(starts);
            Workers.of(held.run).forEach(parts, part -> visitKeys(keysOfRows, part, parts, true));
        }
    }

    private static void addUp(int[] counts) {
        for (int index = 1; index < counts.length; index++) {
            counts[index] += counts[index - 1];
        }
    }

    private void placeEach(int[] keys, int first, int count) {
        for (int row = 0; row < count; row++) {
            if (keys[row] != JoinIndex.ABSENT) {
                rows[keys[row]] = first + row;
            }
        }
    }

    /** Counts or places the rows of one part of the keys. It goes backwards, so that each key's end becomes its start. */
    private void visitKeys(int[] keysOfRows, int part, int parts, boolean places) {
        int low = (int) ((starts.length - 1L) * part / parts);
        int high = (int) ((starts.length - 1L) * (part + 1) / parts);
        int[] batch = new int[BATCH];
        for (int to = keysOfRows.length; to > 0; to -= BATCH) {
            int count = select(keysOfRows, Math.max(to - BATCH, 0), to, low, high, batch);
            if (places) {
                place(keysOfRows, batch, count);
            } else {
                count(keysOfRows, batch, count);
            }
        }
    }

    private static int select(int[] keysOfRows, int from, int to, int low, int high, int[] batch) {
        int count = 0;
        for (int row = from; row < to; row++) {
            batch[count] = row;
            count += (~(keysOfRows[row] - low) & (keysOfRows[row] - high)) >>> 31;
        }
        return count;
    }

    private void count(int[] keysOfRows, int[] batch, int count) {
        for (int index = 0; index < count; index++) {
            starts[keysOfRows[batch[index]]]++;
        }
    }

    private void place(int[] keysOfRows, int[] batch, int count) {
        for (int index = count - 1; index >= 0; index--) {
            rows[--starts[keysOfRows[batch[index]]]] = batch[index];
        }
    }

    /** Tells whether no key is in two rows. Then a key's number is its place. */
    public boolean areUnique() {
        return starts.length == 0;
    }

    /** Returns the place of a key's first row, which is also where the rows of the key before end. */
    public int start(int key) {
        return areUnique() ? key : starts[key];
    }

    /** Returns the rows by their places. It must not be changed. */
    public int[] rows() {
        return rows;
    }
}
