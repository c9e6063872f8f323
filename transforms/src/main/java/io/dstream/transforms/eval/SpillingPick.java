package io.dstream.transforms.eval;

import io.dstream.Allowance;
import io.dstream.Budget;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Pick} of values that may be long. A group's value can grow after the group was let in, so when they outgrow
 * their allowance, they are set aside as candidates, and in the end the best of each group's candidates is picked.
 */
final class SpillingPick extends Collecting {
    private static final int LONGEST = 1;
    private static final int MAX_CANDIDATES_AT_ONCE = 4096;

    private final Pick recent;
    private final Pick best;
    private final Runs runs = new Runs();
    private @Nullable Allowance allowance;
    private boolean hasCandidates;

    private SpillingPick(Type type, Function<Type, Pick> newPick) {
        super(type, type, false, 2);
        recent = newPick.apply(type);
        best = newPick.apply(type);
    }

    /** Returns a pick that stays within the budget. */
    static Accumulator of(Type type, Function<Type, Pick> newPick) {
        return type.isHeldAsBytes() || type.isNested() ? new SpillingPick(type, newPick) : newPick.apply(type);
    }

    @Override
    void open(Run run) {
        super.open(run);
        allowance = Budget.of(run).newAllowance();
    }

    @Override
    void add(Column[] arguments, Runs groups) {
        recent.reserve(groups());
        recent.add(arguments, groups);
        if (allowance != null && !allowance.hold(recent.poolBytes())) {
            setAside();
        }
    }

    @Override
    long bytes() {
        return super.bytes() + recent.bytes();
    }

    private void setAside() {
        ColumnBuffer values = ColumnBuffer.of(type());
        for (int group = 0; group < recent.groups(); ) {
            values.clear();
            runs.clear();
            int end = group + recent.fit(group, Math.min(recent.groups() - group, MAX_CANDIDATES_AT_ONCE));
            for (; group < end; group++) {
                if (!recent.isEmpty(group)) {
                    recent.appendTo(values, group);
                    runs.add(values.size(), group);
                }
            }
            super.add(new Column[] {values.column()}, runs);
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
    int fit(int first, int count) {
        if (!hasCandidates) {
            return recent.fit(first, count);
        }
        if (first == 0) {
            setAside();
        }
        return fitBy(LONGEST, first, count);
    }

    @Override
    void advance(int first, int count) {
        if (hasCandidates) {
            super.advance(first, count);
        } else {
            recent.reserve(first + count);
        }
    }

    @Override
    void take(int group, long index, Column values, int from, int to, ColumnBuffer out) {
        runs.clear();
        runs.add(to - from, 0);
        best.add(new Column[] {values.slice(from, to)}, runs);
    }

    @Override
    void conclude(int group, ColumnBuffer out) {
        best.appendTo(out, 0);
        best.clear();
    }

    @Override
    void finish(Batch batch, int first) {
        if (hasCandidates) {
            super.finish(batch, first);
        } else {
            recent.finish(batch, first);
        }
    }

    @Override
    void clear() {
        super.clear();
        recent.clear();
        best.clear();
        hasCandidates = false;
        if (allowance != null) {
            allowance.release();
        }
    }
}
