package io.dstream.transforms.internal.function.window;

import io.dstream.Type;

/** {@code first} and {@code last}, which keep a null. The bounds of the frame are all their state. */
public final class MovingFirstLast extends MovingValue {
    private final boolean isLast;

    public MovingFirstLast(Type type, boolean isLast) {
        super(type);
        this.isLast = isLast;
    }

    @Override
    void clear() {}

    @Override
    void add(int place) {}

    @Override
    void remove(int place) {}

    @Override
    int choice() {
        return start == end ? RowPicks.NONE : isLast ? end - 1 : start;
    }
}
