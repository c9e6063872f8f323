package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Type;

/** A moving aggregate whose result is the value of one of its rows, of any type. */
abstract class MovingValue extends MovingAggregate {
    private final RowPicks picks = new RowPicks();
    private final ColumnBuffer buffer;
    Column values;

    MovingValue(Type type) {
        buffer = ColumnBuffer.of(type);
        values = buffer.column();
    }

    /** Returns the place of the frame's result, or {@link RowPicks#NONE}. */
    abstract int choice();

    @Override
    void begin(Chunk history, int firstNew, int rows) {
        values = history.column(0);
        picks.clear();
    }

    @Override
    final void emit(int row) {
        picks.add(choice());
    }

    @Override
    final void emitNull(int row) {
        picks.add(RowPicks.NONE);
    }

    @Override
    public final Column results() {
        return picks.from(values, buffer);
    }

    @Override
    final boolean refersToPlaces() {
        return true;
    }

    @Override
    final boolean dependsOn(int place) {
        return place == choice();
    }

    @Override
    final int bytesPerRow() {
        return Integer.BYTES;
    }
}
