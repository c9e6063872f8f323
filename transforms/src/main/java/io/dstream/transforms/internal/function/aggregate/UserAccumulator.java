package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.expr.Aggregator;
import io.dstream.expr.UserFunction;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.user.ArgumentRow;
import io.dstream.transforms.internal.function.user.StateView;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.function.user.UserFailure;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingUserAggregate;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A user's aggregate. Its total is the bytes of its slots, which are finished among the results, where guards apply and failures are in
 * order. A group whose rows it could not take in has no bytes.
 */
public final class UserAccumulator extends Accumulator {
    /** The number of a group's first row, from 1, or else one of the next two. */
    private static final int STATUS = 0;

    private static final long EMPTY = 0;
    private static final long FAILED = -1;
    private static final int SLOTS = 1;

    private final UserFunction function;
    private final Aggregator code;
    private final UserFailure.Earliest failures;

    private UserAccumulator(UserFunction function, UserFailure.Earliest failures) {
        super(Type.BINARY, SLOTS + function.slots());
        this.function = function;
        this.code = (Aggregator) function.code();
        this.failures = failures;
    }

    /** Checks the arguments of a call, and returns what computes it. */
    public static BoundAggregate bind(UserFunction function, List<Operand> operands, UserFailure.Earliest failures) {
        return new BoundAggregate(UserCalls.arguments(function, operands), new UserAccumulator(function, failures));
    }

    @Override
    public Type resultType() {
        return function.type();
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingUserAggregate(function);
    }

    @Override
    public boolean takesRowNumbers() {
        return true;
    }

    @Override
    public boolean showsMerges() {
        return true;
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new UserAccumulator(function, failures);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        ArgumentRow in = new ArgumentRow(function);
        // Not a field, which would keep a page from being freed.
        StateView state = new StateView(function.slots());
        boolean mayHaveNulls = false;
        for (int index = 0; index < in.size(); index++) {
            in.set(index, ValueVector.of(arguments[index]));
            mayHaveNulls |= arguments[index].mayHaveNulls();
        }
        LongColumn numbers = (LongColumn) arguments[in.size()];
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            in.at(row);
            if (!mayHaveNulls || !in.hasNull()) {
                add(page(rows.groups[row]), start(rows.groups[row]), state, in, numbers.raw(row));
            }
        }
    }

    private void add(long[] page, int at, StateView state, ArgumentRow in, long rowNumber) {
        try {
            state.at(page, at + SLOTS);
            if (page[at + STATUS] == EMPTY) {
                page[at + STATUS] = rowNumber + 1;
                code.start(state);
            }
            if (page[at + STATUS] != FAILED) {
                code.add(state, in);
            }
        } catch (Exception | AssertionError thrown) {
            page[at + STATUS] = FAILED;
            failures.offer(rowNumber, in.describe(), thrown);
        }
    }

    @Override
    void mergeGroup(int group, Accumulator other, int otherGroup) {
        long status = other.get(otherGroup, STATUS);
        if (get(group, STATUS) == EMPTY || status == FAILED) {
            copyGroup(group, other, otherGroup);
        } else if (status != EMPTY && get(group, STATUS) != FAILED) {
            try {
                code.merge(stateOf(this, group), stateOf(other, otherGroup));
            } catch (Exception | AssertionError thrown) {
                set(group, STATUS, FAILED);
                failures.offer(status - 1, "the merge of " + function.name(), thrown);
            }
        }
    }

    private StateView stateOf(Accumulator owner, int group) {
        return new StateView(function.slots()).at(owner.page(group), owner.start(group) + SLOTS);
    }

    @Override
    long resultBytes(int from, int to) {
        return (long) (to - from) * function.slots() * Long.BYTES;
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        StringColumnBuffer states = (StringColumnBuffer) out;
        for (int group = from; group < to; group++) {
            if (get(group, STATUS) == EMPTY) {
                states.appendNull();
            } else {
                int slots = get(group, STATUS) == FAILED ? 0 : function.slots();
                byte[] bytes = states.reserve((long) slots * Long.BYTES);
                for (int slot = 0; slot < slots; slot++) {
                    Words.write(bytes, states.position() + slot * Long.BYTES, get(group, SLOTS + slot));
                }
                states.finishRow(states.position() + slots * Long.BYTES);
            }
        }
    }

    @Override
    public BoundExpr resultOf(BoundExpr total) {
        return CallExpr.unfolded(function.type(), this::finish, total);
    }

    private void finish(KernelCall batch) {
        ValueVector states = batch.argument(0);
        long[] slots = new long[function.slots()];
        StateView finished = new StateView(slots.length).at(slots, 0);
        for (int row = 0; row < batch.size(); row++) {
            if (!batch.matters(row)) {
                batch.result().appendNull();
                continue;
            }
            if (states.length(row) == 0) {
                throw failures.get().at(batch, row);
            }
            for (int slot = 0; slot < slots.length; slot++) {
                slots[slot] = Words.read(states.bytes(), states.start(row) + slot * Long.BYTES);
            }
            try {
                batch.result().appendObject(code.finish(finished));
            } catch (Exception | AssertionError thrown) {
                throw new UserFailure("the finish of " + function.name(), thrown).at(batch, row);
            }
        }
    }
}
