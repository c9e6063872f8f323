package io.dstream.expr;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The code of an aggregate of your own. See {@link UserFunction#aggregate}.
 *
 * <p>All that it knows of a group lies in a {@link State} of a fixed size, which is how groups are kept within the memory budget.
 * The rows of a group may be divided anywhere into parts, which are added up apart and then merged, always in the order of the
 * rows. A result must not depend on where that is. Rows with a null argument are skipped, and a group with no others gives null.
 */
public interface Aggregator extends Serializable {
    /** Prepares a state for its first row. All slots are 0 before that. */
    default void start(State state) {}

    /** Takes in a row that follows those of a state. */
    void add(State state, Arguments row);

    /** Takes in a state whose rows follow those of the first. Each has at least one. */
    void merge(State state, State later);

    /** Returns the result of at least one row: null, or a value of the declared type as {@link io.dstream.Column#of} takes it. */
    @Nullable
    Object finish(State state);

    /** Slots, counted from 0, which each hold a long or a double. It is valid only during the call. */
    interface State {
        /** Returns the long in a slot. */
        long getLong(int slot);

        /** Puts a long in a slot. */
        void setLong(int slot, long value);

        /** Returns the double in a slot. */
        default double getDouble(int slot) {
            return Double.longBitsToDouble(getLong(slot));
        }

        /** Puts a double in a slot. */
        default void setDouble(int slot, double value) {
            setLong(slot, Double.doubleToRawLongBits(value));
        }

        /** Adds to the long in a slot, and throws if that overflows. */
        default void addLong(int slot, long more) {
            setLong(slot, Math.addExact(getLong(slot), more));
        }

        /** Adds to the double in a slot. */
        default void addDouble(int slot, double more) {
            setDouble(slot, getDouble(slot) + more);
        }
    }
}
