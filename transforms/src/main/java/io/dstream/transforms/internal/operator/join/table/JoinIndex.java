package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.internal.hash.KeyHashTable;

/** Numbers the distinct keys of a table from 0. Any number of threads may search it. */
public interface JoinIndex {
    /** The number of a key that is not there, or that has a null. */
    int ABSENT = KeyHashTable.ABSENT;

    /** Returns the number of keys. */
    int size();

    /** Returns how many held rows have a number, which those with a null in their key need not. */
    int numberedRows();

    /** Gives the numbers of some held rows, which start with a given one, at the start of an array. */
    void numbersOf(Chunk rows, int first, int[] numbers);

    /** Returns a way for one thread to look up the keys at some positions of chunks. */
    Finder newFinder(int[] positions);

    /** Looks up keys, with buffers of its own. */
    interface Finder {
        /** Returns the number of each row's key, in an array that is used again and that the caller may change. */
        int[] find(Chunk rows);
    }

    /** Gives the rows in which a key is null the number {@link #ABSENT}. */
    static void dropNulls(Column key, int[] numbers) {
        for (int row = 0; key.mayHaveNulls() && row < key.size(); row++) {
            numbers[row] |= key.isNull(row) ? ABSENT : 0;
        }
    }
}
