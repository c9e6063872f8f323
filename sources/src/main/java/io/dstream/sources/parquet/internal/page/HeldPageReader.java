package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.internal.Scratch;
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
    private int[] unpicked = {};
    private final ValuePicks picks = new ValuePicks();

    public HeldPageReader(ScanMemory memory) {
        morselBytes = memory.morselBytes;
        view = new PageBytes(memory);
    }

    /** The memory behind the column of one leaf. What is needed only while decoding is shared with the other leaves. */
    public final class Buffers {
        final PhysicalConverter converter;
        final ColumnBuffer picked;
        private final ColumnBuffer copied;

        public Buffers(LeafStorage storage) {
            converter = new PhysicalConverter(storage);
            picked = ColumnBuffer.of(storage.type());
            copied = ColumnBuffer.of(storage.type());
        }

        PageBytes view() {
            return view;
        }

        RleDecoder runs() {
            return runs;
        }

        int[] indexes(int count) {
            indexes = Scratch.atLeast(indexes, count);
            return indexes;
        }

        /** Returns room for the indexes among which some are then picked. */
        int[] unpicked(int count) {
            unpicked = Scratch.atLeast(unpicked, count);
            return unpicked;
        }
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
        return buffers.copied.column();
    }

    private Column decode(HeldDataPage page, long firstRow, int @Nullable [] rows, int count, Buffers buffers) {
        PageValues values = page.values();
        int first = (int) (firstRow - page.firstRow);
        if (page.present() == null) {
            return rows == null
                    ? values.read(first, count, buffers)
                    : values.pick(first, rows, count, buffers).column();
        }
        if (!picks.find(page, first, rows, count)) {
            buffers.picked.clear();
            for (int row = 0; row < count; row++) {
                buffers.picked.appendNull();
            }
            return buffers.picked.column();
        }
        ColumnBuffer picked = values.pick(0, picks.array(), count, buffers);
        picks.markNulls(picked);
        return picked.column();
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
        int[] codes;
        if (page.present() == null) {
            codes = ((PageValues.Indexes) values).unpack(first, rows, count, buffers);
        } else {
            codes = picks.find(page, first, rows, count)
                    ? ((PageValues.Indexes) values).unpack(0, picks.array(), count, buffers)
                    : buffers.indexes(count);
            picks.markNulls(codes, passes.length - 1);
        }
        view.pointAtNothing();
        return rows == null
                ? selectAmongAll(codes, count, passes, kept)
                : selectAmong(codes, rows, count, passes, kept);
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
