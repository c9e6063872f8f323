package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import java.util.Arrays;

/** Appends a column that numbers the rows from 0. */
public final class RowNumberOperator extends BaseOperator {
    private long numbered;
    private long delivered;

    /** Takes the columns that come out. If those end the segments, the numbers of the segments follow those of the rows. */
    public RowNumberOperator(Schema schema) {
        super(schema, 1);
    }

    /** Returns the number of rows so far, apart from any that lanes took after a bad one. */
    public long delivered() {
        return delivered;
    }

    @Override
    public void rewind() {
        numbered = 0;
        delivered = 0;
    }

    /** Does its work on one chunk, whose numbers count on from a first one and fill a buffer. */
    public static Chunk number(Chunk rows, long first, Schema output, LongColumnBuffer buffer) {
        long[] numbers = buffer.resize(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            numbers[row] = first + row;
        }
        Column[] columns = Arrays.copyOf(rows.columns(), output.size());
        columns[rows.schema().size()] = buffer.column();
        if (rows.schema().isSegmented() && !output.isSegmented()) {
            columns[rows.schema().size() + 1] = rows.segments();
        }
        return rows.with(output, columns);
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Lane() {
            private final LongColumnBuffer buffer = new LongColumnBuffer(Type.INT64);
            private Chunk rows = Chunk.of(Schema.of());
            private long first;

            @Override
            public void prepare(Chunk chunk) {
                rows = chunk;
            }

            @Override
            public void takeTurn(int turn) {
                first = numbered;
                numbered += rows.size();
            }

            @Override
            public Chunk output() {
                long end = first + rows.size();
                morsel.onDelivery(() -> delivered = end);
                return number(rows, first, schema, buffer);
            }
        };
    }
}
