package io.dstream.sources.parquet.internal.scan;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Type;
import io.dstream.ValueRange;
import io.dstream.internal.text.CalendarDay;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.HybridCalendar;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.Thrift;
import io.dstream.sources.parquet.internal.page.HeldPage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Rules out row groups and pages by the statistics of one column, as far as those can be trusted. */
final class StatisticsPruner {
    private static final ValueRange EVERYTHING = new ValueRange(Long.MIN_VALUE, Long.MAX_VALUE);
    private static final ValueRange NOTHING = new ValueRange(Long.MAX_VALUE, Long.MIN_VALUE);

    private static final int LARGEST_INDEX = 1 << 20;

    private final Leaf leaf;
    private final LeafStorage storage;
    private final PhysicalConverter converter;
    private final boolean isSigned;
    private final boolean hasKnownOrder;

    StatisticsPruner(ParquetFooter footer, Leaf leaf) {
        this.leaf = leaf;
        storage = leaf.storage();
        converter = new PhysicalConverter(storage);
        Type type = storage.type();
        boolean isText = storage.form() == LeafStorage.Form.USUAL && storage.isBytes() && !type.isDecimal();
        boolean isUnsigned = type.kind() == Type.Kind.UINT32 || type.kind() == Type.Kind.UINT64;
        // Old writers compared everything as signed, and several misordered decimals that are stored as bytes.
        isSigned = !storage.isBytes() && !isUnsigned;
        hasKnownOrder = isSigned || ((isText || isUnsigned) && footer.isOrderedByType(leaf));
    }

    /** Returns the groups that may have a value in a range. */
    List<RowGroup> keep(List<RowGroup> groups, ValueRange wanted) {
        List<RowGroup> kept = new ArrayList<>();
        for (RowGroup group : groups) {
            if (!range(group.columns.get(leaf.index()).meta_data)
                    .intersect(wanted)
                    .isEmpty()) {
                kept.add(group);
            }
        }
        return kept;
    }

    /** Returns the pages that, by the column's page index, have no value in a range. An index that does not fit is ignored. */
    List<HeldPage> ruledOut(ParquetInput file, ColumnChunk chunk, List<? extends HeldPage> pages, ValueRange wanted) {
        ColumnIndex index = hasKnownOrder ? readIndex(file, chunk, pages.size()) : null;
        List<HeldPage> ruledOut = new ArrayList<>();
        for (int place = 0; index != null && place < pages.size(); place++) {
            if (range(index, place, pages.get(place)).intersect(wanted).isEmpty()) {
                ruledOut.add(pages.get(place));
            }
        }
        return ruledOut;
    }

    private static @Nullable ColumnIndex readIndex(ParquetInput file, ColumnChunk chunk, int pages) {
        long start = chunk.column_index_offset;
        int length = chunk.column_index_length;
        if (start <= 0 || length <= 0 || length > LARGEST_INDEX || start > file.footerStart() - length) {
            return null;
        }
        ColumnIndex index = new ColumnIndex();
        try {
            Thrift.read(index, "a page index", file.stream(start, length, length), length);
        } catch (ParquetDecodingException damaged) {
            return null;
        }
        boolean fits = index.null_pages.size() == pages
                && index.min_values.size() == pages
                && index.max_values.size() == pages
                && (index.null_counts == null || index.null_counts.size() == pages);
        return fits ? index : null;
    }

    /** A page that is marked as null has no bounds, so it is passed over only if its count of nulls agrees. */
    private ValueRange range(ColumnIndex index, int place, HeldPage page) {
        if (index.null_pages.get(place)) {
            boolean isAllNull =
                    index.null_counts != null && index.null_counts.get(place) == page.endRow - page.firstRow;
            return isAllNull ? NOTHING : EVERYTHING;
        }
        return range(bytesOf(index.min_values.get(place)), bytesOf(index.max_values.get(place)), true);
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    private ValueRange range(@Nullable ColumnMetaData chunk) {
        if (chunk == null || chunk.statistics == null || !storage.refusal().isEmpty()) {
            return EVERYTHING;
        }
        Statistics statistics = chunk.statistics;
        boolean isCurrent = statistics.isSetMin_value() && statistics.isSetMax_value();
        boolean isOld = statistics.isSetMin() && statistics.isSetMax();
        if (!isCurrent && !isOld) {
            return statistics.null_count == chunk.num_values ? NOTHING : EVERYTHING;
        }
        if (!(isCurrent ? hasKnownOrder : isSigned)) {
            return EVERYTHING;
        }
        return range(
                isCurrent ? statistics.getMin_value() : statistics.getMin(),
                isCurrent ? statistics.getMax_value() : statistics.getMax(),
                !(statistics.isSetNan_count() && statistics.nan_count == 0));
    }

    private ValueRange range(byte[] min, byte[] max, boolean mayHaveNan) {
        ValueRange least = keyOf(min);
        ValueRange greatest = keyOf(max);
        if (least.equals(EVERYTHING) || greatest.equals(EVERYTHING) || least.low() > greatest.high()) {
            return EVERYTHING;
        }
        if (storage.calendar() != null && storage.type().hasUnit() && mayBeRebased(least)) {
            return EVERYTHING;
        }
        // The bounds leave out NaN, which for us is above every number.
        return new ValueRange(least.low(), mayHaveNan && storage.type().isFloat() ? Long.MAX_VALUE : greatest.high());
    }

    /** Rebasing keeps the order of dates, but not that of times around a Julian leap day or the start of 1900. */
    private boolean mayBeRebased(ValueRange time) {
        return storage.type().unit().seconds(time.low())
                < HybridCalendar.FIRST_COMMON_SECOND + CalendarDay.SECONDS_PER_DAY;
    }

    /** Returns the range of just one bound, or everything if that is no value to go by. */
    private ValueRange keyOf(byte[] bound) {
        if (storage.isBytes()) {
            converter.ranges.clear();
            converter.ranges.append(bound, 0, bound.length);
            return ValueRange.of(converter.fromRanges());
        }
        if (storage.isBool() || bound.length != storage.width()) {
            return EVERYTHING;
        }
        try {
            Column value = converter.fromPlain(Arrays.copyOf(bound, 2 * Long.BYTES), 0, 1);
            boolean isNan = value instanceof DoubleColumn doubles && Double.isNaN(doubles.raw(0));
            return isNan ? EVERYTHING : ValueRange.of(value);
        } catch (ParquetDecodingException outOfRange) {
            return EVERYTHING;
        }
    }
}
