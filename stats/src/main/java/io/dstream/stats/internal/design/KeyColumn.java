package io.dstream.stats.internal.design;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A last column with a number for each group of some others, so that a cache of doubles can hold it. An integer key is its
 * own number, so that millions of matched pairs take no memory. Other keys are numbered from above those.
 */
public final class KeyColumn {
    private static final long FIRST_NUMBERED = 1L << 52;

    private final String what;
    private final Schema input;
    private final int[] positions;
    private final boolean isInteger;
    private final Schema schema;
    private @Nullable DistinctKeys numbers;

    public KeyColumn(String what, Schema input, List<String> keys) {
        this.what = what;
        this.input = input;
        this.positions = ColumnNames.distinctPositions(input, keys);
        this.isInteger =
                positions.length == 1 && input.field(positions[0]).type().equals(Type.INT64);
        this.schema = isAbsent() ? input : ColumnNames.withOwn(input, "key", Type.FLOAT64);
    }

    public boolean isAbsent() {
        return positions.length == 0;
    }

    public int[] positions() {
        return positions;
    }

    public List<Field> fields() {
        return ColumnNames.fields(input, positions);
    }

    /** Returns the columns of the input, and then this one. */
    public Schema schema() {
        return schema;
    }

    public VariableReader reader() {
        return VariableReader.ofColumns(List.of(schema.field(input.size()).name()), schema)
                .get(0);
    }

    public Dstream appendTo(Dstream rows, Run run) {
        if (isAbsent()) {
            return rows;
        }
        DistinctKeys table = new DistinctKeys(what, input, positions, run);
        numbers = table;
        return new Transform(rows, schema) {
            private final DoubleColumnBuffer column = new DoubleColumnBuffer(Type.FLOAT64);
            private final Selection others = new Selection();
            private final ChunkBuffer buffer = new ChunkBuffer(input, ColumnNames.setOf(positions));

            @Override
            protected Chunk apply(Chunk chunk) {
                double[] values = column.resize(chunk.size());
                others.selectAll(chunk.size());
                if (isInteger) {
                    LongColumn keys = chunk.column(positions[0]).asLongs();
                    for (int row = 0; row < chunk.size(); row++) {
                        values[row] = (double) keys.raw(row);
                    }
                    others.keepIf(row -> keys.isNull(row) || Math.abs(values[row]) >= FIRST_NUMBERED);
                }
                if (others.size() > 0) {
                    int[] numbered = table.number(buffer.filter(chunk, others));
                    for (int index = 0; index < others.size(); index++) {
                        values[others.get(index)] = (double) (FIRST_NUMBERED + numbered[index]);
                    }
                }
                Column[] columns = Arrays.copyOf(chunk.columns(), schema.size());
                columns[input.size()] = column.column();
                return chunk.with(schema, columns);
            }
        };
    }

    /** Frees what numbers the keys, once the input is read. */
    public void finish() {
        if (numbers != null) {
            numbers.finish();
        }
    }

    /** Appends the key that has a number to a buffer for each of its columns. */
    public void appendKey(double number, List<ColumnBuffer> buffers) {
        for (int key = 0; key < positions.length; key++) {
            if (number < FIRST_NUMBERED) {
                buffers.get(key).appendObject((long) number);
            } else {
                int row = (int) (number - FIRST_NUMBERED);
                buffers.get(key).append(Objects.requireNonNull(numbers).values().column(key), row, row + 1);
            }
        }
    }
}
