package io.dstream.transforms.internal.function.window;

import io.dstream.StringColumn;
import io.dstream.Type;
import java.util.function.LongUnaryOperator;

/**
 * The {@code x} of the row with the best {@code y}, from a queue of the rows that no later one beats. Of equal rows, the first stays. In
 * {@code min} and {@code max} the two are one column, and only then may {@code y} be text.
 */
public final class MovingMinMax extends MovingAggregate {
    private static final int VALUE = 1;

    private final boolean isMax;
    private final boolean isText;
    private final Ordinals keys;

    /** Where an entry has its {@code y}. */
    private final int key;

    /** Takes the type of {@code y}, the sign of a better one against a worse, and whether it is not {@code x}. */
    public MovingMinMax(Type type, int direction, boolean hasOwnKey) {
        super(0, VALUE + (hasOwnKey ? 2 : 1));
        this.key = VALUE + (hasOwnKey ? 1 : 0);
        this.keys = new Ordinals(type);
        this.isMax = direction > 0;
        this.isText = type.isHeldAsBytes();
    }

    @Override
    boolean keepsResultInQueue() {
        return true;
    }

    @Override
    void add(int group, long stamp, long x, long y) {
        long own = key == VALUE ? x : y;
        long[] words = frames.words();
        while (frames.size() > 0 && beats(own, words[frames.newest() + key])) {
            frames.removeNewest();
        }
        if (slides() || frames.size() == 0) {
            frames.add(stamp, x);
            frames.words()[frames.newest() + key] = own;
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
        return keys.of(value) < keys.of(other);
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
