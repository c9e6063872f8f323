package io.dstream.transforms.compare;

import io.dstream.Chunk;
import io.dstream.transforms.compare.equality.Side;

/** Some rows of a left and a right chunk, in order, each beside its partner if it has one. It is filled again and again. */
final class RowPairs {
    /** Stands for the partner of a row that has none. */
    static final int NONE = -1;

    static final int CAPACITY = 4096;

    final int[] leftRows = new int[CAPACITY];
    final int[] rightRows = new int[CAPACITY];
    Chunk left;
    Chunk right;
    int size;

    // By position, how many rows of each table come before those of its chunk.
    long leftBefore;
    long rightBefore;

    RowPairs(Columns columns) {
        left = Chunk.empty(columns.schema(Side.LEFT));
        right = Chunk.empty(columns.schema(Side.RIGHT));
    }

    void startOver(Chunk newLeft, Chunk newRight) {
        left = newLeft;
        right = newRight;
        size = 0;
    }

    void add(int leftRow, int rightRow) {
        leftRows[size] = leftRow;
        rightRows[size++] = rightRow;
    }

    boolean isWhole(int pair) {
        return (leftRows[pair] | rightRows[pair]) >= 0;
    }

    /** Returns what kind of difference a pair is, if it is one. */
    Change change(int pair) {
        if (isWhole(pair)) {
            return Change.CHANGED;
        }
        return leftRows[pair] == NONE ? Change.RIGHT_ONLY : Change.LEFT_ONLY;
    }

    /** Returns the first side that has a row in a pair. */
    Side firstSide(int pair) {
        return leftRows[pair] == NONE ? Side.RIGHT : Side.LEFT;
    }

    /** Returns the number, from 1, of the row on a pair's first side, if rows are paired by position. */
    long rowNumber(int pair) {
        return 1 + (leftRows[pair] == NONE ? rightBefore + rightRows[pair] : leftBefore + leftRows[pair]);
    }

    Chunk chunk(Side side) {
        return side.of(left, right);
    }

    int row(Side side, int pair) {
        return side.of(leftRows, rightRows)[pair];
    }
}
