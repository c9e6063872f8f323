package io.dstream.sources.parquet.internal.scan;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.Scratch;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.page.HeldDataPage;
import io.dstream.sources.parquet.internal.page.HeldDictionary;
import io.dstream.sources.parquet.internal.page.HeldPageReader;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the chunk of a morsel, for one lane. Each test of the filter narrows the rows, and a column is decoded only for those that
 * are left when it is needed. Tests that a dictionary settles come first, since they need no values, and then the cheapest.
 */
final class RangeDecoder {
    /** A dictionary is tested in place of the rows if each entry stands for so many. */
    private static final int ROWS_PER_ENTRY = 3;

    private final Schema schema;
    private final @Nullable BitSet wanted;
    private final ScanMemory memory;
    private final HeldPageReader pages;
    private final ColumnAssembler assembler = new ColumnAssembler();
    private final List<LanePredicate> tests = new ArrayList<>();
    private final List<LanePredicate> testsOfRows = new ArrayList<>();
    private final Selection selection = new Selection();
    private final List<LaneColumn> columns = new ArrayList<>();
    private int[] kept = {};

    /** The rows of the morsel that are left, or null if all are. */
    private int @Nullable [] rows;

    private int count;
    private boolean mayBeLong;

    /** A column in use. */
    private final class LaneColumn {
        final Leaf leaf;
        final HeldPageReader.Buffers buffers;

        /** All rows of the morsel, if it is read as a stream. */
        @Nullable
        Column whole;

        @Nullable
        ColumnBuffer gathered;

        /** The rows that were left when it was last decoded. */
        @Nullable
        Column decoded;

        LaneColumn(Leaf leaf) {
            this.leaf = leaf;
            this.buffers = pages.new Buffers(leaf.storage());
        }
    }

    RangeDecoder(Schema schema, @Nullable ScanFilter filter, ScanMemory memory) {
        this.schema = schema;
        this.wanted = filter == null ? null : filter.wanted();
        this.memory = memory;
        this.pages = new HeldPageReader(memory);
        for (ScanFilter.Test test : filter == null ? List.<ScanFilter.Test>of() : filter.tests()) {
            tests.add(new LanePredicate(test, schema, (long) memory.morselRows * Long.BYTES));
        }
        Collections.sort(tests);
    }

    /** Returns the rows that pass, valid until the next call, or null if none does. */
    @Nullable
    Chunk decode(RowRange range) {
        start(range);
        testsOfRows.clear();
        for (LanePredicate test : tests) {
            if (count > 0 && !testEntries(test, range)) {
                testsOfRows.add(test);
            }
        }
        for (int index = 0; index < testsOfRows.size() && count > 0; index++) {
            testRows(testsOfRows.get(index), range);
        }
        mayBeLong = false;
        return count == 0 ? null : chunk(wanted, range);
    }

    /** Tells whether the text of the latest chunk may be far longer than the headers suggested. */
    boolean mayBeLong() {
        return mayBeLong;
    }

    private void start(RowRange range) {
        OpenFile file = range.group().file;
        for (int index = 0; index < file.positions.length; index++) {
            if (index == columns.size()) {
                columns.add(new LaneColumn(file.leaf(index)));
            } else if (!columns.get(index).leaf.isStoredAs(file.leaf(index))) {
                columns.set(index, new LaneColumn(file.leaf(index)));
            }
            columns.get(index).whole = null;
            columns.get(index).decoded = null;
        }
        rows = null;
        count = range.rows();
        if (!tests.isEmpty()) {
            kept = Scratch.atLeast(kept, count);
        }
    }

    /** Narrows the rows by their indexes into a dictionary, and tells whether that could be done. */
    private boolean testEntries(LanePredicate test, RowRange range) {
        int index = Arrays.binarySearch(range.group().file.positions, test.onlyColumn);
        HeldDataPage page = index < 0 ? null : range.pages().get(index);
        HeldDictionary dictionary = page == null ? null : page.dictionary;
        if (page == null || dictionary == null || dictionary.size > range.group().rows / ROWS_PER_ENTRY) {
            return false;
        }
        try {
            HeldDictionary.Verdicts verdicts = dictionary.verdicts(test.shared, test);
            if (verdicts.passed() == 0) {
                count = 0;
            } else if (verdicts.passed() <= dictionary.size) {
                narrowTo(pages.select(
                        page, range.firstRow(), rows, count, verdicts.passes(), kept, columns.get(index).buffers));
            }
            return true;
        } catch (ParquetDecodingException fault) {
            throw range.group()
                    .file
                    .input
                    .explain(fault, columns.get(index).leaf.place());
        }
    }

    private void testRows(LanePredicate test, RowRange range) {
        selection.selectAll(count);
        test.narrow(chunk(test.shared.columns(), range), selection);
        if (rows == null) {
            System.arraycopy(selection.array(), 0, kept, 0, selection.size());
        } else {
            keep(kept, selection.array(), selection.size());
        }
        narrowTo(selection.size());
    }

    private static void keep(int[] rows, int[] selected, int count) {
        for (int index = 0; index < count; index++) {
            rows[index] = rows[selected[index]];
        }
    }

    private void narrowTo(int left) {
        if (left < count) {
            rows = kept;
            count = left;
        }
    }

    /** Returns the rows that are left, with the columns at some positions or else all in use. */
    private Chunk chunk(@Nullable BitSet needed, RowRange range) {
        int[] positions = range.group().file.positions;
        for (int index = 0; index < positions.length; index++) {
            HeldDataPage page = range.pages().get(index);
            // Threads that need the same pages share the loading, rather than wait for each other.
            if (page != null && (needed == null || needed.get(positions[index]))) {
                page.prefetch();
            }
        }
        Column[] values = new Column[schema.size()];
        for (int index = 0; index < positions.length; index++) {
            if (needed == null || needed.get(positions[index])) {
                values[positions[index]] = column(index, range);
            }
        }
        return Chunk.of(schema, count, values, null);
    }

    private Column column(int index, RowRange range) {
        LaneColumn column = columns.get(index);
        HeldDataPage page = range.pages().get(index);
        try {
            if (column.decoded == null || column.decoded.size() != count) {
                column.decoded = page == null
                        ? fromStream(index, range)
                        : pages.read(page, range.firstRow(), rows, count, column.buffers);
            }
            mayBeLong |= page != null && (long) HeldPageReader.longest(page) * count > 2 * memory.morselBytes;
            return column.decoded;
        } catch (ParquetDecodingException fault) {
            throw range.group().file.input.explain(fault, column.leaf.place());
        }
    }

    private Column fromStream(int index, RowRange range) {
        LaneColumn column = columns.get(index);
        if (column.whole == null) {
            column.whole = assembler.column(index, range.group().file.columns.get(index), range.streamed());
        }
        if (rows == null) {
            return column.whole;
        }
        ColumnBuffer buffer = column.gathered == null ? ColumnBuffer.of(column.whole.type()) : column.gathered;
        buffer.gather(column.whole, rows, count);
        column.gathered = buffer;
        return buffer.column();
    }
}
