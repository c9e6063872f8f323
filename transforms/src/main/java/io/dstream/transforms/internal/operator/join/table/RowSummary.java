package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.ValueRange;
import java.util.BitSet;

/**
 * What is known of some rows without reading them again.
 *
 * @param bytes the memory that they take
 * @param keyBytes the part of that which their keys take
 * @param widestRow a bound on the bytes of text and lists that come out of one row
 * @param firstKey the range of the first key, if that is held as longs
 */
public record RowSummary(long rows, long bytes, long keyBytes, long widestRow, ValueRange firstKey) {
    static final RowSummary NONE = new RowSummary(0, 0, 0, 0, new ValueRange(Long.MAX_VALUE, Long.MIN_VALUE));

    static RowSummary of(Chunk chunk, KeyedColumns layout) {
        long bytes = chunk.schema().isSegmented() ? (long) Long.BYTES * chunk.size() : 0;
        long keyBytes = 0;
        BitSet output = layout.gathered();
        for (int key : layout.keys()) {
            long ofKey = chunk.column(key).byteSize(0, chunk.size());
            keyBytes += ofKey;
            bytes += output.get(key) ? 0 : ofKey;
        }
        for (int position = output.nextSetBit(0); position >= 0; position = output.nextSetBit(position + 1)) {
            bytes += chunk.column(position).byteSize(0, chunk.size());
        }
        ValueRange range = layout.hasLongKey() ? rangeOf((LongColumn) chunk.column(layout.keys()[0])) : NONE.firstKey;
        return new RowSummary(chunk.size(), bytes, keyBytes, widestRow(chunk, output), range);
    }

    /** Returns a bound on the bytes of text and lists that some columns have in one row. */
    public static long widestRow(Chunk chunk, BitSet columns) {
        long bound = 0;
        for (int position = columns.nextSetBit(0); position >= 0; position = columns.nextSetBit(position + 1)) {
            Column column = chunk.column(position);
            long widest = column instanceof StringColumn text ? longest(text) : 0;
            for (int row = 0; column.type().isNested() && row < chunk.size(); row++) {
                widest = Math.max(widest, column.byteSize(row, row + 1));
            }
            bound += widest;
        }
        return bound;
    }

    static int longest(StringColumn text) {
        int longest = 0;
        for (int row = 0; row < text.size(); row++) {
            longest = Math.max(longest, text.end(row) - text.start(row));
        }
        return longest;
    }

    private static ValueRange rangeOf(LongColumn keys) {
        if (keys.mayHaveNulls()) {
            return ValueRange.of(keys);
        }
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int row = 0; row < keys.size(); row++) {
            low = Math.min(low, keys.raw(row));
            high = Math.max(high, keys.raw(row));
        }
        return new ValueRange(low, high);
    }

    static ValueRange union(ValueRange one, ValueRange other) {
        return new ValueRange(Math.min(one.low(), other.low()), Math.max(one.high(), other.high()));
    }

    RowSummary plus(RowSummary other) {
        return new RowSummary(
                rows + other.rows,
                bytes + other.bytes,
                keyBytes + other.keyBytes,
                Math.max(widestRow, other.widestRow),
                union(firstKey, other.firstKey));
    }
}
