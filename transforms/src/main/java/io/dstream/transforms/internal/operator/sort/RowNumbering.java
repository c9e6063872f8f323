package io.dstream.transforms.internal.operator.sort;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Lets a step reorder rows and put them back. It appends two columns, which number the rows from 0 and their segments.
 * The step may then sort, drop or repeat rows and add columns, and {@link #restore} sorts by the row numbers.
 */
public final class RowNumbering {
    private final Schema input;
    private final Schema schema;

    /** Numbers the rows of tables with some columns. */
    public RowNumbering(Schema input) {
        List<Field> fields = new ArrayList<>(input.fields());
        fields.add(new Field(ColumnNames.unused(input, "(row)"), Type.INT64));
        fields.add(new Field(ColumnNames.unused(input, "(segment)"), Type.INT64));
        this.input = input;
        this.schema = Schema.of(fields);
    }

    /** Returns the columns with the two numbers, unsegmented. */
    public Schema schema() {
        return schema;
    }

    /** Returns the position of the row numbers. */
    public int row() {
        return input.size();
    }

    /** Returns the position of the segment numbers, which are absent if there are no segments. */
    public int segment() {
        return input.size() + 1;
    }

    /** Returns some columns together with the numbers. */
    public BitSet withNumbers(BitSet columns) {
        return input.isSegmented() ? ColumnNames.union(columns, row(), segment()) : ColumnNames.union(columns, row());
    }

    /** Returns a stream with its numbers. */
    public Dstream number(Dstream rows, Run run) {
        return MorselScan.append(rows, new RowNumberOperator(schema), run);
    }

    /** Returns some keys, led by the segment numbers if there are any. */
    public List<SortKey> withinSegments(int... keys) {
        List<SortKey> order = SortKey.ascending(keys);
        if (input.isSegmented()) {
            order.add(0, new SortKey(segment(), false));
        }
        return order;
    }

    /**
     * Returns some columns of a stream with their numbers, sorted by keys and cut into a segment for each, within which the
     * rows keep their order. The keys come out too.
     */
    public Dstream group(Dstream rows, List<SortKey> keys, BitSet columns, Run run) {
        BitSet kept = withNumbers(columns);
        keys.forEach(key -> kept.set(key.position()));
        Dstream sorted = SortOperator.open(number(rows, run), keys, new Request(run, kept));
        return new Transform(sorted, schema.segmentedBy(List.of())) {
            private final KeyChanges changes = new KeyChanges(keys);
            private final LongColumnBuffer groups = new LongColumnBuffer(Type.INT64);
            private long group;

            @Override
            protected Chunk apply(Chunk chunk) {
                boolean[] starts = changes.next(chunk);
                long[] numbers = groups.resize(chunk.size());
                for (int row = 0; row < chunk.size(); row++) {
                    group += starts[row] ? 1 : 0;
                    numbers[row] = group;
                }
                return Chunk.of(schema(), chunk.size(), chunk.columns(), groups.column());
            }

            @Override
            protected void forget() {
                changes.forget();
                group = 0;
            }
        };
    }

    /**
     * Sorts rows that still have their numbers in their positions back into order, and into their segments.
     *
     * @param request the columns that are wanted of the result
     */
    public Dstream restore(Dstream rows, Request request) {
        BitSet kept = withNumbers(new BitSet());
        kept.clear(row());
        request.columns().stream().forEach(position -> kept.set(position < row() ? position : position + 2));
        Dstream sorted = SortOperator.open(rows, SortKey.ascending(row()), new Request(request.run(), kept));
        List<Field> fields = new ArrayList<>(sorted.schema().fields());
        fields.subList(row(), segment() + 1).clear();
        Schema output = input.withFields(fields);
        UnaryOperator<Chunk> withoutNumbers = chunk -> {
            Column[] columns = Arrays.copyOf(chunk.columns(), output.size());
            System.arraycopy(chunk.columns(), segment() + 1, columns, row(), columns.length - row());
            LongColumn segments = input.isSegmented() ? (LongColumn) chunk.column(segment()) : null;
            return Chunk.of(output, chunk.size(), columns, segments);
        };
        return MorselScan.append(sorted, new RowOperator(output, () -> withoutNumbers), request.run());
    }
}
