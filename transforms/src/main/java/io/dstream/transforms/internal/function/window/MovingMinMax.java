package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.StringColumn;
import io.dstream.Type;

/** {@code min} and {@code max}, from a queue of the rows that no later one beats. Of equal values, the first stays. */
public final class MovingMinMax extends MovingValue {
    /** The sign of a better value against a worse one. */
    private final int direction;

    private int[] queue = {};
    private int head;
    private int tail;

    public MovingMinMax(Type type, int direction) {
        super(type);
        this.direction = direction;
    }

    @Override
    void begin(Chunk history, int firstNew, int rows) {
        super.begin(history, firstNew, rows);
        queue = FrameBuffer.grown(queue, history.size());
    }

    @Override
    void clear() {
        head = 0;
        tail = 0;
    }

    @Override
    void add(int place) {
        if (!values.isNull(place)) {
            while (tail > head && Integer.signum(compare(place, queue[tail - 1])) == direction) {
                tail--;
            }
            queue[tail++] = place;
        }
    }

    private int compare(int place, int other) {
        return values instanceof StringColumn text
                ? text.compare(place, text, other)
                : Long.compare(Ordinals.of(values, place), Ordinals.of(values, other));
    }

    @Override
    void remove(int place) {
        head += choice() == place ? 1 : 0;
    }

    @Override
    int choice() {
        return head < tail ? queue[head] : RowPicks.NONE;
    }
}
