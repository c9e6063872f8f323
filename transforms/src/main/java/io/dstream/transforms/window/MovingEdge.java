package io.dstream.transforms.window;

import io.dstream.Type;

/** {@code first} and {@code last}, which keep a null. The bounds of the frame are all their state. */
final class MovingEdge extends Picking {
    private final boolean isLast;

    MovingEdge(Type type, boolean isLast) {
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
        return start == end ? Picks.NONE : isLast ? end - 1 : start;
    }
}
