package io.dstream.transforms.internal.function.user;

import io.dstream.expr.Aggregator;
import java.util.Objects;

/** Shows a user's aggregate the words of one group, and no others. */
public final class StateView implements Aggregator.State {
    private final int slots;
    private long[] words = {};
    private int first;

    public StateView(int slots) {
        this.slots = slots;
    }

    /** Moves to the words from some position on, and returns itself. */
    public StateView at(long[] array, int position) {
        words = array;
        first = position;
        return this;
    }

    @Override
    public long getLong(int slot) {
        return words[first + Objects.checkIndex(slot, slots)];
    }

    @Override
    public void setLong(int slot, long value) {
        words[first + Objects.checkIndex(slot, slots)] = value;
    }
}
