package io.dstream.transforms.internal.operator.join.table;

import io.dstream.internal.exec.Workers;

/** The rows of a table in the order of their keys' numbers, so that the matches of a key lie together and in their own order. */
public final class RowsByKey {
    /** Each part reads the keys of all rows, so more would not be faster. */
    private static final int MOST_PARTS = 8;

    private static final int BATCH = 1024;

    private final PagedIntArray rows;

    /** Where the rows of each key start, and then where the last ones end. It is empty if each key has one row. */
    private final PagedIntArray starts;

    /** Whether each row is at the place with its own number, as in a table that is sorted by a unique key. Workers only clear it. */
    private boolean areInOrder;

    RowsByKey(HeldRows held, JoinIndex index) {
        this.rows = new PagedIntArray(index.numberedRows(), held.run);
        this.starts = new PagedIntArray(rows.length() == index.size() ? 0 : index.size() + 1, held.run);
        held.charge((long) Integer.BYTES * (rows.length() + starts.length()));
        PagedIntArray keysOfRows = new PagedIntArray(areUnique() ? 0 : held.size(), held.run);
        this.areInOrder = areUnique();
        held.pages.visit(held.pages.parts(), part -> {
            int[] keys = new int[Math.min(held.size(), RowPages.MORSEL_ROWS)];
            return (chunk, first) -> {
                index.numbersOf(chunk, first, keys);
                if (areUnique()) {
                    placeEach(keys, first, chunk.size());
                } else {
                    keysOfRows.setAll(first, keys, chunk.size());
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

    private static void addUp(PagedIntArray counts) {
        for (int index = 0, sum = 0; index < counts.length(); index++) {
            sum = counts.add(index, sum);
        }
    }

    private void placeEach(int[] keys, int first, int count) {
        int moved = 0;
        for (int row = 0; row < count; row++) {
            if (keys[row] != JoinIndex.ABSENT) {
                rows.set(keys[row], first + row);
                moved |= keys[row] ^ (first + row);
            }
        }
        if (moved != 0) {
            areInOrder = false;
        }
    }

    /** Counts or places the rows of one part of the keys. It goes backwards, so that each key's end becomes its start. */
    private void visitKeys(PagedIntArray keysOfRows, int part, int parts, boolean places) {
        int low = (int) ((starts.length() - 1L) * part / parts);
        int high = (int) ((starts.length() - 1L) * (part + 1) / parts);
        int[] keys = new int[BATCH];
        int[] selected = new int[BATCH];
        for (int to = keysOfRows.length(); to > 0; to -= BATCH) {
            int from = Math.max(to - BATCH, 0);
            keysOfRows.getAll(from, keys, 0, to - from);
            int count = select(keys, to - from, low, high, selected);
            if (places) {
                place(keys, from, selected, count);
            } else {
                count(keys, selected, count);
            }
        }
    }

    private static int select(int[] keys, int size, int low, int high, int[] selected) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            selected[count] = row;
            count += (~(keys[row] - low) & (keys[row] - high)) >>> 31;
        }
        return count;
    }

    private void count(int[] keys, int[] selected, int count) {
        for (int index = 0; index < count; index++) {
            starts.add(keys[selected[index]], 1);
        }
    }

    private void place(int[] keys, int first, int[] selected, int count) {
        for (int index = count - 1; index >= 0; index--) {
            rows.set(starts.add(keys[selected[index]], -1), first + selected[index]);
        }
    }

    /** Tells whether no key is in two rows. Then a key's number is its place. */
    public boolean areUnique() {
        return starts.length() == 0;
    }

    /** Returns the place of a key's first row, which is also where the rows of the key before end. */
    public int start(int key) {
        return areUnique() ? key : starts.get(key);
    }

    /** Returns the number of places, which is that of the rows with a key. */
    public int size() {
        return rows.length();
    }

    public int rowAt(int place) {
        return areInOrder ? place : rows.get(place);
    }

    /** Copies the rows at so many places, from a given one on, to a position in an array. */
    public void copyRows(int place, int[] into, int position, int count) {
        rows.getAll(place, into, position, count);
    }
}
