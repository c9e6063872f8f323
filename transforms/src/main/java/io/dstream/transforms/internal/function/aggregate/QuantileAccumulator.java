package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.hash.PagedLongArray;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingQuantile;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code median} and {@code quantile}: exact, on the line between the two nearest values. A time is rounded to a tick.
 *
 * <p>It logs each value as a long that orders as it does. In the end it brings those of each group together, and selects the two.
 */
final class QuantileAccumulator extends Accumulator {
    private static final int COUNT = 0;

    // The two values around the position. Until they are known, the first word is where the group's next value goes.
    private static final int BELOW = 1;
    private static final int ABOVE = 2;

    /** A value is logged with its group, and then copied once. */
    private static final int LOGGED_WORDS = 2;

    private static final int MOST_LOGGED = PagedLongArray.MOST_WORDS / LOGGED_WORDS;
    private static final int SPILLED_AT_ONCE = 4096;

    private final Type valueType;
    private final double share;
    private final long flip;
    private final @Nullable GroupMemory memory;
    private final PagedLongArray log = new PagedLongArray();
    private int logged;
    private @Nullable SpilledValues spilled;

    QuantileAccumulator(Type values, double share, @Nullable GroupMemory memory) {
        super(values.hasUnit() ? values : Type.FLOAT64, 3);
        this.valueType = values;
        this.share = share;
        this.flip = TypeRules.isUint64(values) ? Long.MIN_VALUE : 0;
        this.memory = memory;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingQuantile(type(), share);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory groupMemory) {
        return new QuantileAccumulator(valueType, share, groupMemory);
    }

    @Override
    boolean canMerge() {
        return false;
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column values = arguments[0];
        int position = logged * LOGGED_WORDS;
        log.reserveAll(position, position + (rows.to - rows.from) * LOGGED_WORDS, LOGGED_WORDS);
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row)) {
                increase(rows.groups[row], COUNT, 1);
                long[] page = log.page(position);
                page[PagedLongArray.offset(position)] = rows.groups[row];
                page[PagedLongArray.offset(position) + 1] = keyOf(values, row);
                position += LOGGED_WORDS;
            }
        }
        logged = position / LOGGED_WORDS;
    }

    /** The two zeros stay apart, so that a result keeps its sign. */
    private long keyOf(Column values, int row) {
        return values instanceof DoubleColumn floats
                ? Doubles.orderKey(floats.raw(row))
                        - (Double.doubleToRawLongBits(floats.raw(row)) == Long.MIN_VALUE ? 1 : 0)
                : ((LongColumn) values).raw(row) ^ flip;
    }

    private long loggedWord(int index, int word) {
        return log.page(index * LOGGED_WORDS)[PagedLongArray.offset(index * LOGGED_WORDS) + word];
    }

    @Override
    public boolean holdsValues() {
        return true;
    }

    @Override
    long spillableBytes() {
        return logged > MOST_LOGGED
                ? GroupStates.TOO_MANY_BYTES
                : logged == 0 ? 0 : log.bytes((long) logged * LOGGED_WORDS) + (long) logged * Long.BYTES;
    }

    @Override
    void spill(int groups) {
        if (logged == 0) {
            return;
        }
        if (spilled == null) {
            spilled = new SpilledValues(Type.INT64, Objects.requireNonNull(memory));
        }
        LongColumnBuffer owners = new LongColumnBuffer(Type.INT64);
        LongColumnBuffer keys = new LongColumnBuffer(Type.INT64);
        for (int first = 0; first < logged; first += SPILLED_AT_ONCE) {
            owners.clear();
            keys.clear();
            for (int index = first; index < Math.min(first + SPILLED_AT_ONCE, logged); index++) {
                owners.append(loggedWord(index, 0));
                keys.append(loggedWord(index, 1));
            }
            spilled.add(owners.column(), keys.column());
        }
        spilled.flush();
        clearLog();
    }

    private void clearLog() {
        log.clear(logged * LOGGED_WORDS);
        logged = 0;
    }

    @Override
    void complete(int groups) {
        if (spilled == null) {
            long[] keys = placeGroups(0, groups);
            placeLogged(keys);
            clearLog();
            select(0, groups, keys);
            return;
        }
        spill(groups);
        spilled.complete(groups);
        for (int next = 0; next < groups; ) {
            SpilledValues.Part part = spilled.next(group -> get(group, COUNT) * Long.BYTES);
            selectSpilled(part);
            spilled.done(part);
            next = part.to();
        }
        spilled = null;
    }

    /** Gives each of some groups its place in an array for all their values, and returns that. */
    private long[] placeGroups(int from, int to) {
        long count = 0;
        for (int group = from; group < to; group++) {
            set(group, BELOW, count);
            count += get(group, COUNT);
        }
        return new long[Math.toIntExact(count)];
    }

    private void placeLogged(long[] keys) {
        for (int index = 0; index < logged; index++) {
            place((int) loggedWord(index, 0), loggedWord(index, 1), keys);
        }
    }

    private void place(int group, long key, long[] keys) {
        keys[(int) page(group)[start(group) + BELOW]++] = key;
    }

    private void selectSpilled(SpilledValues.Part part) {
        long room = Objects.requireNonNull(memory).workingRoom() / Long.BYTES;
        if (get(part.from(), COUNT) > room) {
            keep(part.from(), QuickSelect.inFile(part, get(part.from(), COUNT), (long) position(part.from()), room));
            return;
        }
        long[] keys = placeGroups(part.from(), part.to());
        try (Dstream rows = part.read()) {
            while (rows.next()) {
                LongColumn groups = (LongColumn) rows.chunk().column(SpilledValues.GROUP);
                LongColumn values = (LongColumn) rows.chunk().column(SpilledValues.VALUE);
                for (int row = 0; row < groups.size(); row++) {
                    place((int) groups.raw(row), values.raw(row), keys);
                }
            }
        }
        select(part.from(), part.to(), keys);
    }

    private void select(int from, int to, long[] keys) {
        for (int group = from, start = 0; group < to; group++) {
            int end = start + (int) get(group, COUNT);
            if (end > start) {
                keep(group, QuickSelect.inArray(keys, start, end, start + (int) position(group)));
            }
            start = end;
        }
    }

    private void keep(int group, QuickSelect.Neighbours found) {
        set(group, BELOW, found.below());
        set(group, ABOVE, found.above());
    }

    private double position(int group) {
        return AggregateMath.position(share, get(group, COUNT));
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; group++) {
            double fraction = position(group) - Math.floor(position(group));
            long below = get(group, BELOW);
            long above = fraction == 0 ? below : get(group, ABOVE);
            if (get(group, COUNT) == 0) {
                out.appendNull();
            } else if (out instanceof LongColumnBuffer times) {
                times.append(AggregateMath.between(below, above, fraction));
            } else {
                ((DoubleColumnBuffer) out).append(AggregateMath.between(asDouble(below), asDouble(above), fraction));
            }
        }
    }

    private double asDouble(long key) {
        return valueType.isFloat() ? Doubles.ofOrderKey(key) : Doubles.nearest(key ^ flip, flip != 0);
    }

    @Override
    void clear() {
        clearLog();
        spilled = null;
    }
}
