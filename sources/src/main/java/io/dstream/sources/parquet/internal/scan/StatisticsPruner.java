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
import io.dstream.sources.parquet.internal.thrift.ColumnChunk;
import io.dstream.sources.parquet.internal.thrift.RowGroup;
import io.dstream.sources.parquet.internal.thrift.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules out row groups and pages by the statistics of one column, as far as those can be trusted. */
final class StatisticsPruner {
    private static final ValueRange EVERYTHING = new ValueRange(Long.MIN_VALUE, Long.MAX_VALUE);
    private static final ValueRange NOTHING = new ValueRange(Long.MAX_VALUE, Long.MIN_VALUE);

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
            ColumnChunk chunk = group.columns().get(leaf.index());
            if (mayHave(chunk.statistics(), chunk.entries, wanted)) {
                kept.add(group);
            }
        }
        return kept;
    }

    /** Tells whether any of so many values may be in a range. */
    boolean mayHave(@Nullable Statistics statistics, long values, ValueRange wanted) {
        ValueRange range = statistics == null || !storage.refusal().isEmpty() ? EVERYTHING : range(statistics, values);
        return !range.intersect(wanted).isEmpty();
    }

    private ValueRange range(Statistics statistics, long values) {
        if (statistics.min != null && statistics.max != null) {
            return hasKnownOrder ? range(statistics.min, statistics.max, statistics.nans != 0) : EVERYTHING;
        }
        if (statistics.signedMin != null && statistics.signedMax != null) {
            return isSigned ? range(statistics.signedMin, statistics.signedMax, statistics.nans != 0) : EVERYTHING;
        }
        return statistics.nulls == values ? NOTHING : EVERYTHING;
    }

    private ValueRange range(byte[] min, byte[] max, boolean mayHaveNan) {
        ValueRange least = keyOf(min);
        ValueRange greatest = keyOf(max);
        if (least.low() != least.high() || greatest.low() != greatest.high() || least.low() > greatest.high()) {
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
            return ValueRange.of(converter.fromRanges().column());
        }
        if (storage.isBool() || bound.length != storage.width()) {
            return EVERYTHING;
        }
        try {
            Column value = converter
                    .fromPlain(Arrays.copyOf(bound, 2 * Long.BYTES), 0, 1)
                    .column();
            boolean isNan = value instanceof DoubleColumn doubles && Double.isNaN(doubles.raw(0));
            return isNan ? EVERYTHING : ValueRange.of(value);
        } catch (ParquetDecodingException outOfRange) {
            return EVERYTHING;
        }
    }
}
