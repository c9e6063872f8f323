package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate over a frame that moves. Rows are added and removed in their order, by their places in a history of the
 * arguments. A subclass's results depend only on that sequence, and so not on where chunks are cut.
 */
public abstract class MovingAggregate {
    /** The place of the oldest row in the frame. */
    int start;

    /** The place after the newest row in the frame. */
    int end;

    private int badRow;
    private @Nullable String problem;

    /** Takes the history, in which the rows from a given place on are new, and starts on the results of some rows. */
    abstract void begin(Chunk history, int firstNew, int rows);

    /** Empties the frame. */
    abstract void clear();

    abstract void add(int place);

    abstract void remove(int place);

    /** Gives the result of the frame as that of the next row of the chunk. */
    abstract void emit(int row);

    abstract void emitNull(int row);

    public abstract Column results();

    /** Tells whether its state refers to places, so that the frame must be added again when those change. */
    boolean refersToPlaces() {
        return false;
    }

    /** Tells whether it needs a row of a frame from which none will leave. */
    boolean dependsOn(int place) {
        return false;
    }

    /** Returns the memory that it takes for each row of the history. */
    int bytesPerRow() {
        return 0;
    }

    /** Makes the moves of a chunk, and returns the number of rows before the first that has no proper result. */
    final int slide(FrameMoves moves) {
        badRow = moves.size;
        for (int row = 0; row < moves.size; row++) {
            if (moves.skips[row] != FrameMoves.GOES_ON) {
                end += moves.skips[row];
                start = end;
                clear();
            }
            for (int count = moves.enters[row]; count > 0; count--) {
                add(end++);
            }
            for (int count = moves.leaves[row]; count > 0; count--) {
                remove(start++);
            }
            if (moves.counts[row]) {
                emit(row);
            } else {
                emitNull(row);
            }
        }
        return badRow;
    }

    final void fail(int row, String why) {
        if (row < badRow) {
            badRow = row;
            problem = why;
        }
    }

    public final String problem() {
        return Objects.requireNonNull(problem);
    }
}
