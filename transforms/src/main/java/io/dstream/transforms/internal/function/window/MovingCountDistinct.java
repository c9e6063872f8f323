package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;

/** {@code count_distinct}, by counting how often the frame has each value of the history. */
public final class MovingCountDistinct extends MovingNumber {
    private static final int BYTES_PER_ROW = 64;

    private final KeyHashTable table;
    private final KeyEncoder keys = KeyEncoder.of(0);

    /** For each place, the number of its value. */
    private int[] numbers = {};

    // For each value, its rows in the frame, and the place at which it came in.
    private int[] occurrences = {};
    private int[] arrivals = {};

    /** The places that have been added since the frame was last emptied. */
    private int firstAdded;

    private int afterAdded;
    private long distinct;

    public MovingCountDistinct(Run run) {
        super(Type.INT64);
        table = new KeyHashTable(run);
    }

    @Override
    void begin(Chunk history, int firstNew, int rows) {
        super.begin(history, firstNew, rows);
        if (firstNew == 0) {
            clear();
            table.clear();
        }
        numbers = FrameBuffer.grown(numbers, history.size());
        int[] found = table.add(keys.encode(history.slice(firstNew, history.size())));
        System.arraycopy(found, 0, numbers, firstNew, history.size() - firstNew);
        occurrences = FrameBuffer.grown(occurrences, table.size());
        arrivals = FrameBuffer.grown(arrivals, table.size());
    }

    @Override
    void clear() {
        for (; firstAdded < afterAdded; firstAdded++) {
            occurrences[numbers[firstAdded]] = 0;
        }
        distinct = 0;
    }

    @Override
    void add(int place) {
        firstAdded = firstAdded == afterAdded ? place : firstAdded;
        afterAdded = place + 1;
        if (!values.isNull(place) && occurrences[numbers[place]]++ == 0) {
            arrivals[numbers[place]] = place;
            distinct++;
        }
    }

    @Override
    void remove(int place) {
        if (!values.isNull(place) && --occurrences[numbers[place]] == 0) {
            distinct--;
        }
    }

    @Override
    void emit(int row) {
        longs[row] = distinct;
    }

    @Override
    boolean refersToPlaces() {
        return true;
    }

    @Override
    boolean dependsOn(int place) {
        return !values.isNull(place) && arrivals[numbers[place]] == place;
    }

    @Override
    int bytesPerRow() {
        return BYTES_PER_ROW;
    }
}
