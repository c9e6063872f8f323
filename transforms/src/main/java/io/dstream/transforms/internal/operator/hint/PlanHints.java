package io.dstream.transforms.internal.operator.hint;

import io.dstream.Source;

/** What the plan knows of one step's inputs and reader, for the caller's thread. The defaults claim nothing. */
public interface PlanHints {
    /** The hints for a step outside a plan, or with rewrites off. */
    PlanHints NONE = new PlanHints() {};

    /** The input that the earlier steps give. */
    int LEFT = 0;

    /** The other table. */
    int RIGHT = 1;

    /** Tells whether any result or error could show the order of the step's rows. If not, any repeatable order will do. */
    default boolean isOrderSeen() {
        return true;
    }

    /** Tells whether the rows of the left input that are equal in some columns are sure to follow each other. */
    default boolean areAdjacent(int[] positions) {
        return false;
    }

    /**
     * Tells whether the left input is sure to be cut into the same morsels in every run. After a step that can spill it is not,
     * since the moment at which memory runs out depends on timing.
     */
    default boolean areCutsRepeatable() {
        return false;
    }

    /**
     * Returns an estimate of an input's rows, or {@link Source#UNKNOWN_ROWS}. It counts the key filters of later joins, so it is
     * best asked for just before the first row is read.
     */
    default long estimatedRows(int input) {
        return Source.UNKNOWN_ROWS;
    }

    /** Tells whether filters are thought to drop some rows of an input, so that its keys may drop rows of the other. */
    default boolean isReduced(int input) {
        return false;
    }

    /** Tells whether an input may run user code, which would notice if it were read earlier or further than as written. */
    default boolean runsUserCode(int input) {
        return true;
    }

    /** Tells whether an input lacks rows because a later filter or join was applied early, so that counts of them would mislead. */
    default boolean isFilteredEarly(int input) {
        return false;
    }

    /** Tells whether a join should build a filter for one of an input's keys, given by its index among the keys. */
    default boolean wantsKeyFilter(int input, int key) {
        return false;
    }

    /** Takes the values that a key has in the other input. Call it before the first row of this input is read. */
    default void filterKeys(int input, int key, KeyFilter filter) {}
}
