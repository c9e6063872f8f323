package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;

/**
 * An aggregate among others, with the places of its columns.
 *
 * @param accumulator one of the kind that it needs, which takes no rows itself
 * @param firstArgument where its arguments start among those of all
 * @param arguments how many it has, not counting its marks
 * @param marks the index of its marks among those that follow all arguments, if it takes any
 * @param total where its results go among the totals
 */
public record AggregateCall(Accumulator accumulator, int firstArgument, int arguments, int marks, int total) {
    /** Picks its own columns from a chunk that has marks from some position on. */
    Column[] argumentsIn(Chunk chunk, int firstMarks) {
        Column[] own = new Column[arguments + (accumulator.takesMarks() ? 1 : 0)];
        for (int index = 0; index < own.length; index++) {
            own[index] = chunk.column(index < arguments ? firstArgument + index : firstMarks + marks);
        }
        return own;
    }
}
