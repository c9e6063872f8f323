package io.dstream.transforms.internal.operator.compare.tally;

import io.dstream.Chunk;
import io.dstream.transforms.compare.Change;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import java.util.stream.IntStream;

/** Some rows of a left and a right chunk, in order, each beside its partner if it has one. It is filled again and again. */
public final class RowPairs {
    /** Stands for the partner of a row that has none. */
    public static final int NONE = -1;

    public static final int CAPACITY = 4096;

    private static final int[] COUNTING = IntStream.range(0, CAPACITY).toArray();

    public final int[] leftRows = new int[CAPACITY];
    public final int[] rightRows = new int[CAPACITY];
    public Chunk left;
    public Chunk right;
    public int size;

    /** Whether each pair has the rows with its own number, on both sides. */
    boolean areInStep;

    // By position, how many rows of each table come before those of its chunk.
    public long leftBefore;
    public long rightBefore;

    public RowPairs(ComparedColumns columns) {
        left = Chunk.empty(columns.schema(Side.LEFT));
        right = Chunk.empty(columns.schema(Side.RIGHT));
    }

    public void startOver(Chunk newLeft, Chunk newRight) {
        left = newLeft;
        right = newRight;
        size = 0;
        areInStep = false;
    }

    /** Pairs so many of the first rows of both chunks, in place of any other pairs. */
    public void pairInStep(int rows) {
        System.arraycopy(COUNTING, 0, leftRows, 0, rows);
        System.arraycopy(COUNTING, 0, rightRows, 0, rows);
        size = rows;
        areInStep = true;
    }

    public void add(int leftRow, int rightRow) {
        leftRows[size] = leftRow;
        rightRows[size++] = rightRow;
    }

    public boolean isWhole(int pair) {
        return (leftRows[pair] | rightRows[pair]) >= 0;
    }

    /** Returns what kind of difference a pair is, if it is one. */
    public Change change(int pair) {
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
    public long rowNumber(int pair) {
        return 1 + (leftRows[pair] == NONE ? rightBefore + rightRows[pair] : leftBefore + leftRows[pair]);
    }

    public Chunk chunk(Side side) {
        return side.of(left, right);
    }

    public int row(Side side, int pair) {
        return side.of(leftRows, rightRows)[pair];
    }
}
