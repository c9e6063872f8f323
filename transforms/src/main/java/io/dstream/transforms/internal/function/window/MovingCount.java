package io.dstream.transforms.internal.function.window;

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
        state[group * width]++;
        if (slides()) {
            int entry = frames.add();
            frames.words()[entry + STAMP] = stamp;
        }
    }

    @Override
    void remove(int group, long[] words, int entry) {
        state[group * width]--;
    }

    @Override
    void emit(int group, int index) {
        give(index, state[group * width]);
    }
}
