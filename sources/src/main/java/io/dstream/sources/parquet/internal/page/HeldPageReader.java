package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import org.jspecify.annotations.Nullable;

/**
 * Decodes chosen rows of held pages, for one lane. Its methods take a first row of the row group, a number of rows, at least
 * one, and a rising list of how far each lies after the first, or null if they follow each other.
 */
public final class HeldPageReader {
    private final long morselBytes;
    private final PageBytes view;
    private final RleDecoder runs = new RleDecoder(0);
    private int[] indexes = {};
    private byte[] packed = {};
    private int[] valuePicks = {};
    private int[] valueOfRow = {};
    private int[] nullRows = {};

    public HeldPageReader(ScanMemory memory) {
        morselBytes = memory.morselBytes;
        view = new PageBytes(memory);
    }

    /** The memory behind the column of one leaf. What is needed only while decoding is shared with the other leaves. */
    public final class Buffers {
        final PhysicalConverter converter;
        final ColumnBuffer picked;
        private final ColumnBuffer spread;
        private final ColumnBuffer copied;

        public Buffers(LeafStorage storage) {
            converter = new PhysicalConverter(storage);
            picked = ColumnBuffer.of(storage.type());
            copied = ColumnBuffer.of(storage.type());
            spread = ColumnBuffer.of(storage.type());
        }

        PageBytes view() {
            return view;
        }

        RleDecoder runs() {
            return runs;
        }

        int[] indexes(int count) {
            indexes = atLeast(indexes, count);
            return indexes;
        }

        /** Returns room for so many plain numbers. */
        byte[] packed(int count) {
            if (packed.length < (count + 1) * Long.BYTES) {
                packed = new byte[(count + count / 4 + 1) * Long.BYTES];
            }
            return packed;
        }
    }

    private static int[] atLeast(int[] array, int length) {
        return array.length < length ? new int[length + length / 8] : array;
    }

    /** Returns the most bytes that a value of a page can have. */
    public static int longest(HeldDataPage page) {
        return page.values().longest();
    }

    /** Returns some rows, valid until the buffers are used again or the page is released. */
    public Column read(HeldDataPage page, long firstRow, int @Nullable [] rows, int count, Buffers buffers) {
        Column column = decode(page, firstRow, rows, count, buffers);
        view.pointAtNothing();
        if (!page.isCopied || column.byteSize(0, count) > 2 * morselBytes) {
            return column;
        }
        buffers.copied.clear();
        buffers.copied.append(column, 0, count);
        buffers.converter.ranges.clear();
        buffers.picked.clear();
        buffers.spread.clear();
        return buffers.copied.column();
    }

    private Column decode(HeldDataPage page, long firstRow, int @Nullable [] rows, int count, Buffers buffers) {
        PageValues values = page.values();
        int first = (int) (firstRow - page.firstRow);
        long[] present = page.present();
        if (present == null) {
            return values.read(first, rows, count, buffers);
        }
        int found = findValues(page, present, first, rows, count);
        ColumnBuffer spread = buffers.spread;
        if (found == 0) {
            spread.clear();
            for (int row = 0; row < count; row++) {
                spread.appendNull();
            }
            return spread.column();
        }
        Column some = values.read(page.valuesBefore(first), rows == null ? null : valuePicks, found, buffers);
        if (found == count) {
            return some;
        }
        for (int index = 0; index < count - found; index++) {
            valueOfRow[nullRows[index]] = 0;
        }
        spread.gather(some, valueOfRow, count);
        markNulls(spread, count - found);
        return spread.column();
    }

    /** Lists the values of the rows that have one, and the rows that have none. Returns the number of values. */
    private int findValues(HeldDataPage page, long[] present, int first, int @Nullable [] rows, int count) {
        valuePicks = atLeast(valuePicks, count);
        valueOfRow = atLeast(valueOfRow, count);
        nullRows = atLeast(nullRows, count);
        int skipped = page.valuesBefore(first);
        int found = 0;
        for (int index = 0; index < count; index++) {
            int row = first + (rows == null ? index : rows[index]);
            if (rows != null) {
                valuePicks[found] = page.valuesBefore(row) - skipped;
            }
            valueOfRow[index] = found;
            nullRows[index - found] = index;
            found += (int) (present[row >>> 6] >>> row) & 1;
        }
        return found;
    }

    private void markNulls(ColumnBuffer buffer, int count) {
        for (int index = 0; index < count; index++) {
            buffer.setNull(nullRows[index]);
            if (buffer instanceof StringColumnBuffer text) {
                text.set(nullRows[index], 0, 0);
            }
        }
    }

    /**
     * Lists the rows of a page of indexes whose entries pass a test, and returns their number. It looks at no value.
     *
     * @param passes 1 for each entry that passes and 0 for the others, and then the same for a null
     * @param kept where to list them, which may be the list of the rows
     */
    public int select(
            HeldDataPage page,
            long firstRow,
            int @Nullable [] rows,
            int count,
            byte[] passes,
            int[] kept,
            Buffers buffers) {
        PageValues values = page.values();
        int first = (int) (firstRow - page.firstRow);
        long[] present = page.present();
        int[] codes;
        if (present == null) {
            codes = ((PageValues.Indexes) values).unpack(first, rows, count, buffers);
        } else {
            int found = findValues(page, present, first, rows, count);
            int[] indexes = found == 0
                    ? buffers.indexes(1)
                    : ((PageValues.Indexes) values)
                            .unpack(page.valuesBefore(first), rows == null ? null : valuePicks, found, buffers);
            codes = codesOfRows(indexes, found, count, passes.length - 1);
        }
        view.pointAtNothing();
        return rows == null
                ? selectAmongAll(codes, count, passes, kept)
                : selectAmong(codes, rows, count, passes, kept);
    }

    private int[] codesOfRows(int[] indexes, int found, int count, int nullCode) {
        int last = Math.max(found - 1, 0);
        for (int row = 0; row < count; row++) {
            valueOfRow[row] = indexes[Math.min(valueOfRow[row], last)];
        }
        for (int index = 0; index < count - found; index++) {
            valueOfRow[nullRows[index]] = nullCode;
        }
        return valueOfRow;
    }

    private static int selectAmongAll(int[] codes, int count, byte[] passes, int[] kept) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            kept[found] = row;
            found += passes[codes[row]];
        }
        return found;
    }

    private static int selectAmong(int[] codes, int[] rows, int count, byte[] passes, int[] kept) {
        int found = 0;
        for (int index = 0; index < count; index++) {
            kept[found] = rows[index];
            found += passes[codes[index]];
        }
        return found;
    }
}
