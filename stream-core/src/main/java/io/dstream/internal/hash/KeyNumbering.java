package io.dstream.internal.hash;

/** Numbers the rows of one chunk by some of their key columns, in order of first appearance, through a table that stays in cache. */
abstract class KeyNumbering {
    /** For each slot, the number of its key plus one, or 0. */
    int[] table = {};

    int[] firstRows = {};
    int size;

    /** The slot of each key, since most slots stay empty and need no clearing. */
    private int[] slots = {};

    /** Gives some rows new numbers, which are equal where both their old numbers and their values are. It may stop once it is full. */
    abstract void divide(int[] numbers, int from, int to);

    /** Forgets all keys, and makes room for so many. */
    final void clear(int room) {
        for (int number = 0; number < size; number++) {
            table[slots[number]] = 0;
        }
        size = 0;
        if (slots.length < room) {
            slots = new int[room + room / 4];
            firstRows = new int[slots.length];
        }
    }

    /** Tells whether it has no room for another key, which may be more room than was asked for. */
    final boolean isFull() {
        return size == slots.length;
    }

    /** Puts the key of a row in an empty slot, and returns what that then holds. */
    final int add(int slot, int row) {
        slots[size] = slot;
        firstRows[size] = row;
        table[slot] = ++size;
        return size;
    }
}
