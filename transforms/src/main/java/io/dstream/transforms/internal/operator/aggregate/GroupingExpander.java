package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.UnaryOperator;

/** Repeats each row of an aggregate's arguments for each grouping of a {@link SubtotalsStep}, with the keys that this leaves out null. */
final class GroupingExpander implements UnaryOperator<Chunk> {
    private final Schema schema;
    private final long[] groupings;

    /** The position of the last key, which takes the grouping. Its lowest bit stands for the key before. */
    private final int last;

    private final ChunkBuffer repeated;
    private final ColumnBuffer[] keys;
    private final LongColumnBuffer groupingOfRow = new LongColumnBuffer(Type.INT64);
    private int[] rows = {};

    GroupingExpander(Schema schema, int keyCount, long[] groupings) {
        this.schema = schema;
        this.groupings = groupings;
        this.last = keyCount - 1;
        this.keys = new ColumnBuffer[Long.bitCount(groupings[groupings.length - 1])];
        Arrays.setAll(keys, bit -> ColumnBuffer.of(schema.field(last - 1 - bit).type()));
        BitSet others = Request.allColumns(schema);
        others.clear(last - keys.length, keyCount);
        this.repeated = new ChunkBuffer(schema, others);
    }

    @Override
    public Chunk apply(Chunk chunk) {
        int size = chunk.size() * groupings.length;
        if (rows.length < size) {
            rows = new int[size + size / 4];
            Arrays.setAll(rows, row -> row / groupings.length);
        }
        Chunk others = repeated.gather(chunk, rows, size);
        Column[] columns = Arrays.copyOf(others.columns(), schema.size());
        long[] numbers = groupingOfRow.resize(size);
        for (int row = 0; row < size; row += groupings.length) {
            System.arraycopy(groupings, 0, numbers, row, groupings.length);
        }
        columns[last] = groupingOfRow.column();
        for (int bit = 0; bit < keys.length; bit++) {
            keys[bit].gather(chunk.column(last - 1 - bit), rows, size);
            for (int row = 0; row < size; row++) {
                if ((numbers[row] >>> bit & 1) != 0) {
                    keys[bit].setNull(row);
                }
            }
            columns[last - 1 - bit] = keys[bit].column();
        }
        return others.with(schema, columns);
    }
}
