package io.dstream.transforms.internal.function.window;

import io.dstream.Type;

/** {@code count()} and {@code count(x)}. */
public final class MovingCount extends MovingNumber {
    private long count;

    public MovingCount() {
        super(Type.INT64);
    }

    @Override
    void clear() {
        count = 0;
    }

    @Override
    void add(int place) {
        count += weight(place);
    }

    @Override
    void remove(int place) {
        count -= weight(place);
    }

    private int weight(int place) {
        return values.mayHaveNulls() && values.isNull(place) ? 0 : 1;
    }

    @Override
    void emit(int row) {
        longs[row] = count;
    }
}
