package io.dstream.testing;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;

/** A user's own cursor, over the numbers from 0 in a column {@code n}, two at a time. */
class Counter implements Dstream {
    static final Schema SCHEMA = Schema.of(new Field("n", Type.INT64));

    private static final long END = 6;

    long first = -2;

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public boolean next() {
        first += 2;
        return first < END;
    }

    @Override
    public Chunk chunk() {
        return Chunk.of(SCHEMA, Column.of(Type.INT64, first, first + 1));
    }

    @Override
    public void reset() {
        first = -2;
    }
}
