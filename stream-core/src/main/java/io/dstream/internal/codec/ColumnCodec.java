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

/** Turns a column of any type into bytes and back, by its layout. It has buffers of its own, so one serves one thread. */
final class ColumnCodec {
    private final LongCodec longs = new LongCodec();
    private final NullMask nulls = new NullMask(longs);
    private final DoubleCodec doubles = new DoubleCodec(longs, nulls);
    private final BytesCodec bytes = new BytesCodec(longs, nulls);
    private final ScratchBuffer scratch = new ScratchBuffer();
    private long valuesLeft = Long.MAX_VALUE;

    /** Writes the values and nulls. The type and the number of rows are for the caller to record. */
    void write(Column column, Output out) {
        // The parts come before the nulls are taken, because they use the same mask.
        if (column instanceof ListColumn lists) {
            writeLists(lists, out);
        } else if (column instanceof RecordColumn records) {
            for (int field = 0; field < column.type().fields().size(); field++) {
                write(records.field(field), out);
            }
        }
        nulls.take(column);
        if (column instanceof LongColumn numbers) {
            writeLongs(numbers, out);
        } else if (column instanceof DoubleColumn floats) {
            doubles.write(floats, out);
        } else if (column instanceof StringColumn texts) {
            bytes.write(texts, out);
        }
        nulls.write(out);
    }

    private void writeLongs(LongColumn numbers, Output out) {
        long[] values = scratch.longs(numbers.size());
        for (int row = 0; row < numbers.size(); row++) {
            values[row] = numbers.raw(row);
        }
        nulls.level(values);
        longs.write(values, numbers.size(), out);
    }

    private void writeLists(ListColumn lists, Output out) {
        long[] lengths = scratch.longs(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            lengths[row] = lists.length(row);
        }
        longs.write(lengths, lists.size(), out);
        write(lists.elements(), out);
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
        nulls.read(in, column, rows);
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
}
