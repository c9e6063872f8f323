package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.transforms.internal.operator.sort.GroupGatherer;
import org.jspecify.annotations.Nullable;

/** Puts rows in their groups, which it numbers as they appear, and adds them to an aggregation. */
interface Grouper {
    /** Takes the next rows of the aggregation's arguments. */
    void add(Chunk arguments);

    /** Returns the number of groups so far. */
    int count();

    /** Returns their number once the aggregation has all the rows, and so can give results. */
    default int complete() {
        return count();
    }

    /** Gives back its share of the memory. */
    default void release() {}

    /** Forgets those groups, in the aggregation too, and returns the rows of any that found no room, which the caller must clear. */
    @Nullable
    GroupGatherer startOver();
}
