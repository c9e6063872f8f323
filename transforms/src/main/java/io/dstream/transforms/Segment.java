package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Starts a segment wherever a key differs from the row before. */
record Segment(List<String> keys) implements Step {
    Segment {
        keys = ColumnNames.atLeastOne("segment", keys);
    }

    @Override
    public Stage plan(Schema input) {
        int[] positions = ColumnNames.positions(input, keys);
        Schema schema = input.segmentedBy(
                Arrays.stream(positions).mapToObj(input.names()::get).toList());
        return new ScanStage() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public BitSet needs(BitSet wanted) {
                return ColumnNames.union(wanted, positions);
            }

            @Override
            public Dstream open(Dstream stream, Request request) {
                return new Numbering(stream, schema, positions);
            }
        };
    }

    @Override
    public String describe() {
        return "segment " + String.join(", ", keys);
    }

    private static final class Numbering extends Transform {
        private final int[] positions;
        private final ColumnBuffer[] lastKeys;
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
        private long segment;

        Numbering(Dstream input, Schema schema, int[] positions) {
            super(input, schema);
            this.positions = positions;
            this.lastKeys = new ColumnBuffer[positions.length];
            Arrays.setAll(
                    lastKeys,
                    key -> ColumnBuffer.of(schema.field(positions[key]).type()));
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            int size = chunk.size();
            long[] starts = numbers.resize(size);
            Arrays.fill(starts, 0, size, 0);
            for (int key = 0; key < positions.length; key++) {
                markChanges(chunk.column(positions[key]), lastKeys[key], starts);
            }
            long current = segment;
            for (int row = 0; row < size; row++) {
                current += starts[row];
                starts[row] = current;
            }
            segment = current;
            return Chunk.of(schema(), size, chunk.columns(), numbers.column());
        }

        private static void markChanges(Column key, ColumnBuffer last, long[] starts) {
            int size = key.size();
            if (last.size() > 0 && !key.sameKey(0, last.column(), 0)) {
                starts[0] = 1;
            }
            if (key instanceof LongColumn longs && !key.mayHaveNulls()) {
                for (int row = 1; row < size; row++) {
                    long difference = longs.raw(row) ^ longs.raw(row - 1);
                    starts[row] |= (difference | -difference) >>> 63;
                }
            } else {
                for (int row = 1; row < size; row++) {
                    starts[row] |= key.sameKey(row, key, row - 1) ? 0 : 1;
                }
            }
            last.clear();
            last.append(key, size - 1, size);
        }

        @Override
        protected void forget() {
            segment = 0;
            for (ColumnBuffer last : lastKeys) {
                last.clear();
            }
        }
    }
}
