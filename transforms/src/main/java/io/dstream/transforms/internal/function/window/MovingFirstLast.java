package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import io.dstream.transforms.internal.function.window.state.GroupQueues;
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
    void add(int group, long stamp, long x, long y) {
        long[] queue = frames.of(group);
        if (GroupQueues.isEmpty(queue) || (slides() && !isLast)) {
            queue = frames.extend(group);
        } else if (!isLast) {
            return;
        }
        int entry = GroupQueues.tail(queue) - frames.stride;
        queue[entry + STAMP] = stamp;
        queue[entry + VALUE] = x;
        queue[entry + IS_NULL] = y;
    }

    @Override
    void remove(int group, long[] queue, int entry) {}

    @Override
    void emit(int group, int index) {
        long[] queue = frames.of(group);
        if (!GroupQueues.isEmpty(queue) && queue[GroupQueues.head(queue) + IS_NULL] == 0) {
            give(index, queue[GroupQueues.head(queue) + VALUE]);
        }
    }

    @Override
    void moveAdded(int group, LongUnaryOperator move) {
        frames.update(group, VALUE, move);
    }
}
