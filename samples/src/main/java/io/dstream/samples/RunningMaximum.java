package io.dstream.samples;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A step of one's own, which appends {@code highest}: the largest value so far in a column of integers with no nulls. */
record RunningMaximum(String column) implements Step {
    /** Looks names up here, so that a wrong one fails before any row is read. */
    @Override
    public Stage plan(Schema input) {
        int position = input.position(column);
        List<Field> fields = Stream.concat(input.fields().stream(), Stream.of(new Field("highest", Type.INT64)))
                .toList();
        Schema output = input.withFields(fields);
        return Stage.of(output, rows -> new Tracking(rows, output, position));
    }

    /** The base class does the rest: counting rows, resetting the input and closing it. */
    private static final class Tracking extends Transform {
        private final LongColumnBuffer results = new LongColumnBuffer(Type.INT64);
        private final int position;
        private long highest = Long.MIN_VALUE;

        Tracking(Dstream input, Schema output, int position) {
            super(input, output);
            this.position = position;
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            LongColumn values = chunk.column(position).asLongs();
            long[] out = results.resize(chunk.size());
            for (int row = 0; row < chunk.size(); row++) {
                highest = Math.max(highest, values.get(row));
                out[row] = highest;
            }
            Column[] columns = new Column[schema().size()];
            Arrays.setAll(columns, index -> index < chunk.schema().size() ? chunk.column(index) : results.column());
            return chunk.with(schema(), columns);
        }

        /** Whatever is carried from chunk to chunk must go here, or a second pass would differ from the first. */
        @Override
        protected void forget() {
            highest = Long.MIN_VALUE;
        }
    }
}
