package io.dstream.samples;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;

/** A source of one's own is four methods. This one gives a chunk for each start: halve, or triple and add 1, until 1. */
final class CollatzSequences implements Dstream {
    private static final Schema SCHEMA = Schema.of(new Field("start", Type.INT64), new Field("value", Type.INT64));

    // A chunk need last only until the next one, so the same buffers serve for all.
    private final LongColumnBuffer starts = new LongColumnBuffer(Type.INT64);
    private final LongColumnBuffer values = new LongColumnBuffer(Type.INT64);
    private final long lastStart;
    private long start;

    CollatzSequences(long lastStart) {
        this.lastStart = lastStart;
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public boolean next() {
        if (start >= lastStart) {
            return false;
        }
        starts.clear();
        values.clear();
        long value = ++start;
        addRow(value);
        while (value != 1) {
            value = value % 2 == 0 ? value / 2 : Math.multiplyExact(value, 3) + 1;
            addRow(value);
        }
        return true;
    }

    private void addRow(long value) {
        starts.append(start);
        values.append(value);
    }

    @Override
    public Chunk chunk() {
        return Chunk.of(SCHEMA, starts.column(), values.column());
    }

    @Override
    public void reset() {
        start = 0;
    }
}
