package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.transforms.internal.function.type.CastAdvice;

/** A moving aggregate whose results are numbers or times that it works out. */
abstract class MovingNumber extends MovingAggregate {
    final Type type;
    final ColumnBuffer buffer;

    /** The results, if they are held as longs. */
    long[] longs = {};

    /** The results, if they are floats. */
    double[] doubles = {};

    /** The first argument, or for {@code count()} a column with no rows. */
    Column values = Column.of(Type.INT64);

    MovingNumber(Type result) {
        type = result;
        buffer = ColumnBuffer.of(result);
    }

    @Override
    void begin(Chunk history, int firstNew, int rows) {
        values = history.schema().size() > 0 ? history.column(0) : values;
        if (buffer instanceof LongColumnBuffer integers) {
            longs = integers.resize(rows);
        } else if (buffer instanceof DoubleColumnBuffer floats) {
            doubles = floats.resize(rows);
        } else {
            ((StringColumnBuffer) buffer).resize(rows);
        }
    }

    final void failForOverflow(int row) {
        fail(
                row,
                "the sum overflows " + type
                        + (type.isInteger() ? ". " + CastAdvice.WIDEN : ". Cast the values to float64 first."));
    }

    @Override
    final void emitNull(int row) {
        buffer.setNull(row);
    }

    @Override
    public final Column results() {
        return buffer.column();
    }
}
