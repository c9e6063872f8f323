package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.GroupQueues;

/** {@code count()} and {@code count(x)}. */
public final class MovingCount extends MovingAggregate {
    public MovingCount() {
        super(1, 1);
    }

    @Override
    protected boolean readsValues() {
        return false;
    }

    @Override
    void add(int group, long stamp, long x, long y) {
        state[group]++;
        if (slides()) {
            long[] queue = frames.extend(group);
            queue[GroupQueues.tail(queue) - 1] = stamp;
        }
    }

    @Override
    void remove(int group, long[] queue, int entry) {
        state[group]--;
    }

    @Override
    void emit(int group, int index) {
        give(index, state[group]);
    }
}
