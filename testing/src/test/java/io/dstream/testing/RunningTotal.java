package io.dstream.testing;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A user's own step, which appends the sum so far of a column of integers. */
record RunningTotal(String column) implements Step {
    @Override
    public Stage plan(Schema input) {
        int position = input.position(column);
        List<Field> fields = new ArrayList<>(input.fields());
        fields.add(new Field("total", Type.INT64));
        Schema output = input.withFields(fields);
        return Stage.of(output, rows -> new Summing(rows, output, position));
    }

    private static final class Summing extends Transform {
        private final int position;
        private final LongColumnBuffer totals = new LongColumnBuffer(Type.INT64);
        private long total;

        Summing(Dstream input, Schema output, int position) {
            super(input, output);
            this.position = position;
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            totals.clear();
            for (long value : chunk.column(position).asLongs().toArray()) {
                total += value;
                totals.append(total);
            }
            Column[] columns = Arrays.copyOf(chunk.columns(), schema().size());
            columns[columns.length - 1] = totals.column();
            return chunk.with(schema(), columns);
        }

        @Override
        protected void forget() {
            total = 0;
        }
    }
}
