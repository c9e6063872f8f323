package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.type.NestedOrder;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingMinMax;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code min} and {@code max}. Of values that are equal, such as 0.0 and -0.0, the first stays. */
final class MinMaxAccumulator extends ValueAccumulator {
    /** The sign of a better value against a worse one. */
    private final int direction;

    /** The bits to flip in a key so that the best is the largest. */
    private final long flip;

    MinMaxAccumulator(Type type, int direction, @Nullable GroupMemory memory) {
        super(type, memory);
        this.direction = direction;
        this.flip = (direction < 0 ? -1 : 0) ^ (TypeRules.isUint64(type) ? Long.MIN_VALUE : 0);
    }

    @Override
    public @Nullable Function<Run, MovingAggregate> movingForm(Type argument) {
        return type().isNested() ? null : run -> new MovingMinMax(type(), direction, false);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new MinMaxAccumulator(type(), direction, memory);
    }

    /** Lists the groups whose text a row may beat, for all that its key can tell. */
    @Override
    long prefetch(Column[] arguments, GroupedRows batch) {
        if (!(arguments[0] instanceof StringColumn values)) {
            return 0;
        }
        int[] groups = batch.scratch();
        int count = 0;
        for (int index = batch.from; index < batch.to; index++) {
            int row = batch.rows[index];
            int group = batch.groups[row];
            groups[count] = group;
            boolean mayBeat = key(values.bytes(), values.start(row), values.end(row)) > get(group, OWN);
            count += mayBeat && get(group, STATUS) == KEPT_VALUE ? 1 : 0;
        }
        return prefetchTexts(groups, count);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        if (arguments[0] instanceof LongColumn longs) {
            addLongs(longs, rows);
        } else if (arguments[0] instanceof DoubleColumn floats) {
            addFloats(floats, rows);
        } else {
            addOthers(arguments[0], rows);
        }
    }

    private void addLongs(LongColumn values, GroupedRows rows) {
        boolean mayHaveNulls = values.mayHaveNulls();
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!mayHaveNulls || !values.isNull(row)) {
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                long best = page[at + STATUS] == NOTHING ? Long.MIN_VALUE : page[at + VALUE] ^ flip;
                page[at + STATUS] = KEPT_VALUE;
                page[at + VALUE] = Math.max(best, values.raw(row) ^ flip) ^ flip;
            }
        }
    }

    private void addFloats(DoubleColumn values, GroupedRows rows) {
        boolean mayHaveNulls = values.mayHaveNulls();
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!mayHaveNulls || !values.isNull(row)) {
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                long best = Doubles.orderKey(Double.longBitsToDouble(page[at + VALUE])) ^ flip;
                if (page[at + STATUS] == NOTHING || (Doubles.orderKey(values.raw(row)) ^ flip) > best) {
                    page[at + STATUS] = KEPT_VALUE;
                    page[at + VALUE] = Double.doubleToRawLongBits(values.raw(row));
                }
            }
        }
    }

    private void addOthers(Column values, GroupedRows rows) {
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row)) {
                offer(rows.groups[row], values, row);
            }
        }
    }

    @Override
    void addRanges(Column[] arguments, GroupedRows ranges) {
        Column values = arguments[0];
        for (int range = 0; range < ranges.ranges; range++) {
            int first = ranges.bounds[range];
            int end = ranges.bounds[range + 1];
            while (first < end && values.isNull(first)) {
                first++;
            }
            if (first < end) {
                offer(ranges.firstGroup + range, values, bestRow(values, first, end));
            }
        }
    }

    private void offer(int group, Column values, int row) {
        if (values instanceof StringColumn strings) {
            offerString(group, strings, row);
        } else if (get(group, STATUS) == NOTHING || compareWithKept(values, row, group) == direction) {
            keep(group, values, row);
        }
    }

    /** The key to beat lies among the words of the group, so that few rows miss the cache to reach the text itself. */
    private void offerString(int group, StringColumn values, int row) {
        long key = key(values.bytes(), values.start(row), values.end(row));
        long[] page = page(group);
        int at = start(group);
        if (page[at + STATUS] == NOTHING
                || (key > page[at + OWN] && compareWithKept(values, row, group) == direction)) {
            page[at + OWN] = keyToBeat(values, row);
            keep(group, values, row);
        }
    }

    /** Searches a range whose first row is not null. */
    private int bestRow(Column values, int from, int to) {
        if (type().isNested()) {
            return bestNested(values, from, to);
        }
        if (values instanceof StringColumn strings) {
            StringColumn dictionary = strings.dictionary();
            return dictionary != null && dictionary.size() <= to - from
                    ? bestCoded(strings, new boolean[dictionary.size()], from, to)
                    : bestString(strings, from, to);
        }
        return values instanceof DoubleColumn floats
                ? bestFloat(floats, from, to)
                : bestLong((LongColumn) values, from, to);
    }

    private int bestNested(Column values, int from, int to) {
        int best = from;
        for (int row = from + 1; row < to; row++) {
            best = !values.isNull(row) && NestedOrder.compare(values, row, values, best) == direction ? row : best;
        }
        return best;
    }

    /** Compares only the first row with each code. */
    private int bestCoded(StringColumn values, boolean[] isSeen, int from, int to) {
        int best = from;
        for (int row = nextUnseen(values, isSeen, from + 1, to);
                row < to;
                row = nextUnseen(values, isSeen, row + 1, to)) {
            isSeen[values.code(row)] = true;
            best = Integer.signum(values.compare(row, values, best)) == direction ? row : best;
        }
        return best;
    }

    /** With no call in it, this loop keeps its arrays in registers. */
    private static int nextUnseen(StringColumn values, boolean[] isSeen, int from, int to) {
        int row = from;
        while (row < to && (isSeen[values.code(row)] || values.isNull(row))) {
            row++;
        }
        return row;
    }

    private int bestLong(LongColumn values, int from, int to) {
        int best = from;
        long bestKey = values.raw(from) ^ flip;
        for (int row = from + 1; row < to; row++) {
            long key = values.raw(row) ^ flip;
            if (key > bestKey && !values.isNull(row)) {
                best = row;
                bestKey = key;
            }
        }
        return best;
    }

    private int bestFloat(DoubleColumn values, int from, int to) {
        int best = from;
        long bestKey = Doubles.orderKey(values.raw(from)) ^ flip;
        for (int row = from + 1; row < to; row++) {
            long key = Doubles.orderKey(values.raw(row)) ^ flip;
            if (key > bestKey && !values.isNull(row)) {
                best = row;
                bestKey = key;
            }
        }
        return best;
    }

    /**
     * Settles most rows by a key of their first seven bytes and their length. A repeat of a short best value must not take
     * the branch, or a column of a few categories would make it unpredictable.
     */
    private int bestString(StringColumn values, int from, int to) {
        byte[] bytes = values.bytes();
        int best = from;
        long toBeat = keyToBeat(values, from);
        for (int row = from + 1; row < to; row++) {
            int start = values.start(row);
            int end = values.end(row);
            if (key(bytes, start, end) > toBeat
                    && !values.isNull(row)
                    && Utf8Ranges.compare(bytes, start, end, bytes, values.start(best), values.end(best))
                            == direction) {
                best = row;
                toBeat = keyToBeat(values, row);
            }
        }
        return best;
    }

    /** A longer text may be beaten by one with the same key. */
    private long keyToBeat(StringColumn values, int row) {
        boolean isLonger = values.end(row) - values.start(row) >= Long.BYTES;
        return key(values.bytes(), values.start(row), values.end(row)) - (isLonger ? 1 : 0);
    }

    private long key(byte[] bytes, int start, int end) {
        return ((Utf8Ranges.orderPrefix(bytes, start, end) & ~0xFFL) | Math.min(end - start, Long.BYTES)) ^ flip;
    }
}
