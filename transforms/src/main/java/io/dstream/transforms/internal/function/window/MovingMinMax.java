package io.dstream.transforms.internal.function.window;

import io.dstream.StringColumn;
import io.dstream.Type;
import java.util.function.LongUnaryOperator;

/** {@code min} and {@code max}, from a queue of the rows that no later one beats. Of equal values, the first stays. */
public final class MovingMinMax extends MovingAggregate {
    private static final int VALUE = 1;
    private static final int WORDS_PER_ENTRY = 2;

    private final boolean isMax;
    private final boolean isText;

    /** Takes the sign of a better value against a worse one. */
    public MovingMinMax(Type type, int direction) {
        super(0, WORDS_PER_ENTRY);
        this.isMax = direction > 0;
        this.isText = type.isHeldAsBytes();
    }

    @Override
    boolean keepsResultInQueue() {
        return true;
    }

    @Override
    void add(int group, long stamp, long x, long y) {
        long[] words = frames.words();
        while (frames.size() > 0 && beats(x, words[frames.newest() + VALUE])) {
            frames.removeNewest();
        }
        if (slides() || frames.size() == 0) {
            frames.add(stamp, x);
        }
    }

    private boolean beats(long value, long other) {
        return isMax ? isBelow(other, value) : isBelow(value, other);
    }

    private boolean isBelow(long value, long other) {
        if (isText) {
            StringColumn text = (StringColumn) values;
            return text.compare((int) value, text, (int) other) < 0;
        }
        return ordinals.of(value) < ordinals.of(other);
    }

    @Override
    void remove(int group, long[] words, int entry) {}

    @Override
    void emit(int group, int index) {
        if (frames.size() > 0) {
            give(index, frames.words()[frames.oldest() + VALUE]);
        }
    }

    @Override
    void moveAdded(int group, LongUnaryOperator move) {
        frames.update(group, VALUE, move);
    }
}
