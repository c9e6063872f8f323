package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.aggregate.values.GroupLog;
import io.dstream.transforms.internal.function.aggregate.values.QuickSelect;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingQuantile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code median} and {@code quantile}: exact, on the line between the two nearest values. A time is rounded to a tick.
 *
 * <p>It logs each value as a long that orders as it does. In the end it selects the two among those of each group. All
 * quantiles of one argument select from the log of the first.
 */
final class QuantileAccumulator extends Accumulator {
    private static final int COUNT = 0;

    // The two values around the position. Until they are known, the first word is the group's chain in the log,
    // and for values that come back from a file, where the next one goes.
    private static final int BELOW = 1;
    private static final int ABOVE = 2;
    private static final int CHAIN = BELOW;

    private static final int SPILLED_AT_ONCE = 4096;

    private final Type valueType;
    private final double share;
    private final long flip;
    private final @Nullable GroupMemory memory;
    private final GroupLog log = new GroupLog();

    /** The quantiles that select from its log. */
    private final List<QuantileAccumulator> readers = new ArrayList<>(List.of(this));

    private long logged;
    private long largestGroup;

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
    public boolean sharesValues() {
        return true;
    }

    @Override
    void follow(Accumulator first) {
        ((QuantileAccumulator) first).readers.add(this);
    }

    @Override
    void mergeGroup(int group, Accumulator other, int otherGroup) {
        long more = other.get(otherGroup, COUNT);
        set(
                group,
                CHAIN,
                log.appendAll(get(group, CHAIN), ((QuantileAccumulator) other).log, other.get(otherGroup, CHAIN)));
        increase(group, COUNT, more);
        largestGroup = Math.max(largestGroup, get(group, COUNT));
        logged += more;
    }

    @Override
    long prefetch(Column[] arguments, GroupedRows batch) {
        return prefetchChains(log, CHAIN, batch);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column values = arguments[0];
        long largest = largestGroup;
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row)) {
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                page[at + CHAIN] = log.append(page[at + CHAIN], keyOf(values, row));
                largest = Math.max(largest, ++page[at + COUNT]);
            }
        }
        largestGroup = largest;
        logged += rows.to - rows.from;
    }

    /** The two zeros stay apart, so that a result keeps its sign. */
    private long keyOf(Column values, int row) {
        return values instanceof DoubleColumn floats
                ? Doubles.orderKey(floats.raw(row))
                        - (Double.doubleToRawLongBits(floats.raw(row)) == Long.MIN_VALUE ? 1 : 0)
                : ((LongColumn) values).raw(row) ^ flip;
    }

    @Override
    public boolean holdsValues() {
        return true;
    }

    @Override
    long spillableBytes() {
        return log.isFull() ? GroupStates.TOO_MANY_BYTES : log.bytes() + (long) longestChain() * Long.BYTES;
    }

    /** Returns at least how many values any one group has in the log. They are copied out together. */
    private int longestChain() {
        return (int) Math.min(largestGroup, logged);
    }

    @Override
    void spill(int groups) {
        if (log.isEmpty()) {
            return;
        }
        if (spilled == null) {
            spilled = new SpilledValues(
                    Type.INT64,
                    Objects.requireNonNull(memory),
                    group -> get(group, COUNT) * Long.BYTES,
                    this::selectSpilled);
        }
        LongColumnBuffer owners = new LongColumnBuffer(Type.INT64);
        LongColumnBuffer keys = new LongColumnBuffer(Type.INT64);
        long[] chain = new long[longestChain()];
        for (int group = 0; group < groups; group++) {
            for (int index = 0, count = log.copy(get(group, CHAIN), chain); index < count; index++) {
                owners.append(group);
                keys.append(chain[index]);
                if (keys.size() == SPILLED_AT_ONCE) {
                    spilled.addAndClear(owners, keys);
                }
            }
            set(group, CHAIN, GroupLog.EMPTY);
        }
        spilled.addAndClear(owners, keys);
        spilled.flush();
        clearLog();
    }

    private void clearLog() {
        log.clear();
        logged = 0;
    }

    @Override
    void complete(int groups) {
        if (spilled == null) {
            long[] keys = new long[longestChain()];
            for (int group = 0; group < groups; group++) {
                select(group, keys, 0, log.copy(get(group, CHAIN), keys));
            }
            clearLog();
            return;
        }
        spill(groups);
        spilled.complete(groups);
        for (int next = 0; next < groups; ) {
            next = spilled.load(next);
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

    private void place(int group, long key, long[] keys) {
        keys[(int) page(group)[start(group) + BELOW]++] = key;
    }

    private void selectSpilled(SpilledValues.Part part) {
        long room = Objects.requireNonNull(memory).workingRoom() / Long.BYTES;
        if (get(part.from(), COUNT) > room) {
            QuickSelect.Longs keys = action -> forEachKey(part, action);
            long count = get(part.from(), COUNT);
            for (QuantileAccumulator reader : readers) {
                reader.keep(part.from(), count, QuickSelect.inPasses(keys, count, (long) reader.position(count), room));
            }
            return;
        }
        long[] keys = placeGroups(part.from(), part.to());
        part.forEachChunk(chunk -> {
            LongColumn groups = (LongColumn) chunk.column(SpilledValues.GROUP);
            LongColumn values = (LongColumn) chunk.column(SpilledValues.VALUE);
            for (int row = 0; row < groups.size(); row++) {
                place((int) groups.raw(row), values.raw(row), keys);
            }
        });
        for (int group = part.from(), start = 0; group < part.to(); start += (int) get(group++, COUNT)) {
            select(group, keys, start, start + (int) get(group, COUNT));
        }
    }

    private static void forEachKey(SpilledValues.Part part, LongConsumer action) {
        part.forEachChunk(chunk -> {
            LongColumn keys = (LongColumn) chunk.column(SpilledValues.VALUE);
            for (int row = 0; row < keys.size(); row++) {
                action.accept(keys.raw(row));
            }
        });
    }

    private void select(int group, long[] keys, int start, int end) {
        for (int index = 0; index < readers.size() && end > start; index++) {
            QuantileAccumulator reader = readers.get(index);
            int place = start + (int) reader.position(end - start);
            reader.keep(group, end - start, QuickSelect.inArray(keys, start, end, place));
        }
    }

    private void keep(int group, long count, QuickSelect.Neighbours found) {
        set(group, COUNT, count);
        set(group, BELOW, found.below());
        set(group, ABOVE, found.above());
    }

    private double position(long count) {
        return AggregateMath.position(share, count);
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; group++) {
            double position = position(get(group, COUNT));
            double fraction = position - Math.floor(position);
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
        log.reuse();
        logged = 0;
        largestGroup = 0;
        spilled = null;
    }
}
