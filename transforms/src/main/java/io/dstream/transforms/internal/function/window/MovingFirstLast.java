package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import java.util.function.LongUnaryOperator;

/** {@code first} and {@code last}, which keep a null. Only {@code first} of a frame that slides needs more than one row. */
public final class MovingFirstLast extends MovingAggregate {
    private static final int VALUE = 1;
    private static final int IS_NULL = 2;

    private final boolean isLast;

    public MovingFirstLast(Type type, boolean isLast) {
        super(0, IS_NULL + 1);
        this.type = type;
        this.isLast = isLast;
    }

    @Override
    boolean takesNulls() {
        return true;
    }

    @Override
    boolean keepsResultInQueue() {
        return true;
    }

    @Override
    void add(int group, long stamp, long x, long y) {
        if (isLast && frames.size() > 0) {
            frames.removeNewest();
        }
        if (slides() || frames.size() == 0) {
            frames.add(stamp, x);
            frames.words()[frames.newest() + IS_NULL] = y;
        }
    }

    @Override
    void remove(int group, long[] words, int entry) {}

    @Override
    void emit(int group, int index) {
        if (frames.size() > 0 && frames.words()[frames.oldest() + IS_NULL] == 0) {
            give(index, frames.words()[frames.oldest() + VALUE]);
        }
    }

    @Override
    void moveAdded(int group, LongUnaryOperator move) {
        frames.update(group, VALUE, move);
    }
}
