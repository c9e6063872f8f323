package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.ExactNumbers;

/** {@code median} and {@code quantile}, from two heaps whose tops are the values on either side of the position. */
public final class MovingQuantile extends MovingNumber {
    private static final int BYTES_PER_ROW = 16;

    private final double share;

    /** Its keys are complemented, which puts the highest value on top. */
    private final IndexedHeap lower = new IndexedHeap();

    private final IndexedHeap upper = new IndexedHeap();

    public MovingQuantile(Type result, double share) {
        super(result);
        this.share = share;
    }

    @Override
    void begin(Chunk history, int firstNew, int rows) {
        super.begin(history, firstNew, rows);
        lower.reserve(history.size());
        upper.reserve(history.size());
    }

    @Override
    void clear() {
        lower.clear();
        upper.clear();
    }

    @Override
    void add(int place) {
        if (!values.isNull(place)) {
            long key = Ordinals.of(values, place);
            if (lower.size() > 0 && key < ~lower.topKey()) {
                lower.add(place, ~key);
            } else {
                upper.add(place, key);
            }
        }
    }

    @Override
    void remove(int place) {
        if (!values.isNull(place)) {
            (lower.contains(place) ? lower : upper).remove(place);
        }
    }

    @Override
    void emit(int row) {
        int count = lower.size() + upper.size();
        if (count == 0) {
            emitNull(row);
            return;
        }
        double position = AggregateMath.position(share, count);
        balance((int) position + 1);
        double fraction = position - (int) position;
        int below = lower.top();
        int above = fraction == 0 ? below : upper.top();
        if (type.isFloat()) {
            // Which of 0.0 and -0.0 is on top depends on the order of additions, so the sign is dropped.
            doubles[row] = 0.0
                    + AggregateMath.between(
                            ExactNumbers.nearest(values, below), ExactNumbers.nearest(values, above), fraction);
        } else {
            longs[row] = AggregateMath.between(Ordinals.of(values, below), Ordinals.of(values, above), fraction);
        }
    }

    private void balance(int lowerSize) {
        while (lower.size() != lowerSize) {
            IndexedHeap from = lower.size() > lowerSize ? lower : upper;
            IndexedHeap to = lower.size() > lowerSize ? upper : lower;
            to.add(from.top(), ~from.topKey());
            from.remove(from.top());
        }
    }

    @Override
    boolean refersToPlaces() {
        return true;
    }

    @Override
    boolean dependsOn(int place) {
        return !values.isNull(place);
    }

    @Override
    int bytesPerRow() {
        return BYTES_PER_ROW;
    }
}
