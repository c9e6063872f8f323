package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.ListColumn;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumn;
import io.dstream.RecordColumnBuffer;
import io.dstream.ResourceException;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.spi.Diagnostic;
import java.util.Arrays;

/** Turns a column of any type into bytes and back, by its layout. It has buffers of its own, so one serves one thread. */
final class ColumnCodec {
    private final LongCodec longs = new LongCodec();
    private final DoubleCodec doubles = new DoubleCodec(longs);
    private final BytesCodec bytes = new BytesCodec(longs);
    private final ScratchBuffer scratch = new ScratchBuffer();
    private long valuesLeft = Long.MAX_VALUE;

    /** Writes the values and nulls. The type and the number of rows are for the caller to record. */
    void write(Column column, Output out) {
        if (column instanceof LongColumn numbers) {
            long[] values = scratch.longs(column.size());
            for (int row = 0; row < column.size(); row++) {
                values[row] = numbers.raw(row);
            }
            levelNulls(column, values);
            longs.write(values, column.size(), out);
        } else if (column instanceof DoubleColumn floats) {
            doubles.write(floats, out);
        } else if (column instanceof ListColumn lists) {
            writeLists(lists, out);
        } else if (column instanceof RecordColumn records) {
            for (int field = 0; field < column.type().fields().size(); field++) {
                write(records.field(field), out);
            }
        } else {
            bytes.write((StringColumn) column, out);
        }
        writeNulls(column, out);
    }

    private void writeLists(ListColumn lists, Output out) {
        long[] lengths = scratch.longs(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            lengths[row] = lists.length(row);
        }
        longs.write(lengths, lists.size(), out);
        write(lists.elements(), out);
    }

    /** Gives each null its neighbour's value, so that it widens no range, and nothing left in a buffer is stored. */
    static void levelNulls(Column column, long[] values) {
        if (column.mayHaveNulls()) {
            int first = 0;
            while (first < column.size() && column.isNull(first)) {
                first++;
            }
            long neighbour = first < column.size() ? values[first] : 0;
            for (int row = 0; row < column.size(); row++) {
                neighbour = column.isNull(row) ? neighbour : values[row];
                values[row] = neighbour;
            }
        }
    }

    private void writeNulls(Column column, Output out) {
        int wordCount = maskWords(column.size());
        long[] mask = scratch.longs(wordCount);
        Arrays.fill(mask, 0, wordCount, 0);
        boolean any = false;
        for (int row = 0; column.mayHaveNulls() && row < column.size(); row++) {
            if (column.isNull(row)) {
                mask[row / Long.SIZE] |= 1L << row;
                any = true;
            }
        }
        out.writeBoolean(any);
        if (any) {
            longs.write(mask, wordCount, out);
        }
    }

    /** Limits the values of the next reads, at all levels together, since a few bytes can stand for any number. */
    void allowValues(long count) {
        valuesLeft = count;
    }

    /** Replaces the rows of a buffer. The input must be one array, which text points into from then on. */
    void read(Input in, ColumnBuffer column, int rows) {
        // A record has no more of its own than a byte that says whether it is null.
        valuesLeft -= column instanceof RecordColumnBuffer ? rows / Long.BYTES : rows;
        if (valuesLeft < 0) {
            throw new ResourceException(Diagnostic.of("A block has more values than the heap holds."
                            + " Select fewer columns, or raise the heap (-Xmx).")
                    .as(ResourceException.Kind.OVER_BUDGET));
        }
        if (column instanceof LongColumnBuffer numbers) {
            longs.read(in, numbers.resize(rows), rows);
        } else if (column instanceof DoubleColumnBuffer floats) {
            doubles.read(in, floats, rows);
        } else if (column instanceof ListColumnBuffer lists) {
            read(in, lists.elements(), readOffsets(in, lists.resize(rows), rows));
        } else if (column instanceof RecordColumnBuffer records) {
            records.resize(rows);
            for (int field = 0; field < column.type().fields().size(); field++) {
                read(in, records.field(field), rows);
            }
        } else {
            bytes.read(in, (StringColumnBuffer) column, rows);
        }
        if (in.readBoolean()) {
            readNulls(in, column, rows);
        }
        if (column.type().isDecimal() && column.column() instanceof StringColumn wide) {
            for (int row = 0; row < rows; row++) {
                CorruptDataException.unless(
                        wide.isNull(row) || wide.end(row) - wide.start(row) == Decimals.WIDE_BYTES,
                        "a decimal has the wrong length");
            }
        }
    }

    /** Returns the number of elements. */
    private int readOffsets(Input in, int[] offsets, int rows) {
        long[] lengths = scratch.longs(rows);
        longs.read(in, lengths, rows);
        for (int row = 0; row < rows; row++) {
            CorruptDataException.unless(
                    lengths[row] >= 0 && lengths[row] < Integer.MAX_VALUE - offsets[row], "a length is out of range");
            offsets[row + 1] = offsets[row] + (int) lengths[row];
        }
        return offsets[rows];
    }

    private void readNulls(Input in, ColumnBuffer column, int rows) {
        int wordCount = maskWords(rows);
        long[] mask = scratch.longs(wordCount);
        longs.read(in, mask, wordCount);
        for (int word = 0; word < wordCount; word++) {
            for (long bits = mask[word]; bits != 0; bits &= bits - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                CorruptDataException.unless(row < rows, "a row is out of range");
                column.setNull(row);
            }
        }
    }

    private static int maskWords(int rows) {
        return (rows + Long.SIZE - 1) / Long.SIZE;
    }
}
