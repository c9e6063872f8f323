package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ValueAccumulator} of values that may be long. A group's value can grow after the group was let in, so when they outgrow
 * their allowance, they are set aside as candidates, and in the end the best of each group's candidates is picked.
 */
final class SpillingValueAccumulator extends SortingAccumulator {
    private static final int LONGEST = 1;
    private static final int MAX_CANDIDATES_AT_ONCE = 4096;

    private final ValueAccumulator recent;
    private final ValueAccumulator best;
    private final GroupRanges ranges = new GroupRanges();
    private @Nullable MemoryReservation allowance;
    private boolean hasCandidates;

    private SpillingValueAccumulator(Type type, Function<Type, ValueAccumulator> newPick) {
        super(type, type, false, 2);
        recent = newPick.apply(type);
        best = newPick.apply(type);
    }

    /** Returns one that stays within the budget. */
    static Accumulator of(Type type, Function<Type, ValueAccumulator> newPick) {
        return type.isHeldAsBytes() || type.isNested()
                ? new SpillingValueAccumulator(type, newPick)
                : newPick.apply(type);
    }

    @Override
    public @Nullable Function<Run, MovingAggregate> movingForm(Type argument) {
        return recent.movingForm(argument);
    }

    @Override
    public void open(Run run) {
        super.open(run);
        allowance = MemoryBudget.of(run).newReservation();
    }

    @Override
    public void add(Column[] arguments, GroupRanges groups) {
        recent.reserve(groups());
        recent.add(arguments, groups);
        if (allowance != null && !allowance.hold(recent.poolBytes())) {
            setAside();
        }
    }

    @Override
    public long bytes() {
        return super.bytes() + recent.bytes();
    }

    private void setAside() {
        ColumnBuffer values = ColumnBuffer.of(type());
        for (int group = 0; group < recent.groups(); ) {
            values.clear();
            ranges.clear();
            int end = group + recent.fit(group, Math.min(recent.groups() - group, MAX_CANDIDATES_AT_ONCE));
            for (; group < end; group++) {
                if (!recent.isEmpty(group)) {
                    recent.appendTo(values, group);
                    ranges.add(values.size(), group);
                }
            }
            super.add(new Column[] {values.column()}, ranges);
        }
        recent.clear();
        hasCandidates = true;
        if (allowance != null) {
            allowance.release();
        }
    }

    @Override
    void choose(Chunk rows) {
        for (int row = 0; row < rows.size(); row++) {
            int group = groupOf(rows, row);
            set(group, LONGEST, Math.max(get(group, LONGEST), rows.byteSize(row, row + 1)));
        }
    }

    @Override
    public int fit(int first, int count) {
        if (!hasCandidates) {
            return recent.fit(first, count);
        }
        if (first == 0) {
            setAside();
        }
        return fitBy(LONGEST, first, count);
    }

    @Override
    public void advance(int first, int count) {
        if (hasCandidates) {
            super.advance(first, count);
        } else {
            recent.reserve(first + count);
        }
    }

    @Override
    void take(int group, long index, Column values, int from, int to, ColumnBuffer out) {
        ranges.clear();
        ranges.add(to - from, 0);
        best.add(new Column[] {values.slice(from, to)}, ranges);
    }

    @Override
    void conclude(int group, ColumnBuffer out) {
        best.appendTo(out, 0);
        best.clear();
    }

    @Override
    public void finish(KernelCall batch, int first) {
        if (hasCandidates) {
            super.finish(batch, first);
        } else {
            recent.finish(batch, first);
        }
    }

    @Override
    public void clear() {
        super.clear();
        recent.clear();
        best.clear();
        hasCandidates = false;
        if (allowance != null) {
            allowance.release();
        }
    }
}
