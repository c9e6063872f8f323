package io.dstream.transforms.internal.function.window;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.expr.Aggregator;
import io.dstream.expr.UserFunction;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.user.ArgumentRow;
import io.dstream.transforms.internal.function.user.StateView;
import io.dstream.transforms.internal.function.user.UserFailure;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A user's aggregate, whose summary is its slots. It may have any arguments, so it reads them from the chunk by the row that it is given
 * as {@code y}, and a row that must wait is held as its summary.
 */
public final class MovingUserAggregate extends MovingSummary {
    private static final int SLOTS = 1;

    /** In place of a row, the one that has waited. */
    private static final long HELD = -1;

    private final UserFunction function;
    private final Aggregator code;
    private final ArgumentRow in;
    private final WordColumn rows = new WordColumn(Type.INT64);
    private final long[] held;

    // The user's code works on copies, since summaries are used again.
    private final long[] copies;
    private final StateView first;
    private final StateView second;

    private final boolean hasHandles;
    private final ColumnBuffer finished;

    public MovingUserAggregate(UserFunction function) {
        super(SLOTS + function.slots());
        this.function = function;
        this.code = (Aggregator) function.code();
        this.in = new ArgumentRow(function);
        this.held = new long[SLOTS + function.slots()];
        this.copies = new long[2 * function.slots()];
        this.first = new StateView(function.slots()).at(copies, 0);
        this.second = new StateView(function.slots()).at(copies, function.slots());
        this.hasHandles = WordColumn.hasHandles(function.type());
        this.finished = ColumnBuffer.of(function.type());
    }

    @Override
    protected boolean readsValues() {
        return false;
    }

    @Override
    WordColumn begin(WindowBatch batch, WordColumn[] arguments) {
        finished.clear();
        for (int index = 0; index < in.size(); index++) {
            in.set(index, ValueVector.of(arguments[index].source()));
        }
        rows.reset(batch.to());
        for (int index = batch.from(); index < batch.to(); index++) {
            rows.words[index] = arguments[0].rowOf(index);
            rows.nulls[index] = in.at(arguments[0].rowOf(index)).hasNull();
        }
        return rows;
    }

    @Override
    void load(long x, long row, long[] into, int at) {
        if (row == HELD) {
            System.arraycopy(held, 0, into, at, held.length);
            return;
        }
        Arrays.fill(copies, 0, function.slots(), 0);
        try {
            code.start(first);
            code.add(first, in.at((int) row));
        } catch (Exception | AssertionError thrown) {
            fail(in.at((int) row).describe(), thrown);
        }
        store(into, at);
    }

    @Override
    int heldWords() {
        return held.length;
    }

    @Override
    void hold(long x, long row, long[] into, int at) {
        load(x, row, into, at);
    }

    @Override
    void addHeld(int group, long stamp, long[] words, int at) {
        System.arraycopy(words, at, held, 0, held.length);
        add(group, stamp, 0, HELD);
    }

    @Override
    void merge(long[] older, int olderAt, long[] newer, int newerAt, long[] into, int at) {
        System.arraycopy(older, olderAt + SLOTS, copies, 0, function.slots());
        System.arraycopy(newer, newerAt + SLOTS, copies, function.slots(), function.slots());
        try {
            code.merge(first, second);
        } catch (Exception | AssertionError thrown) {
            fail("the merge of " + function.name(), thrown);
        }
        store(into, at);
    }

    private void store(long[] into, int at) {
        into[at + COUNT] = 1;
        System.arraycopy(copies, 0, into, at + SLOTS, function.slots());
    }

    @Override
    void finish(long[] summary, int at, int index) {
        System.arraycopy(summary, at + SLOTS, copies, 0, function.slots());
        try {
            giveResult(index, code.finish(first));
        } catch (Exception | AssertionError thrown) {
            fail("the finish of " + function.name(), thrown);
        }
    }

    private void giveResult(int index, @Nullable Object result) {
        if (result instanceof Double value && function.type().kind() == Type.Kind.FLOAT64) {
            giveFloat(index, value);
        } else if (result != null) {
            finished.appendObject(result);
            int last = finished.size() - 1;
            if (hasHandles) {
                give(index, last);
            } else if (finished.column() instanceof DoubleColumn floats) {
                giveFloat(index, floats.raw(last));
            } else {
                give(index, ((LongColumn) finished.column()).raw(last));
            }
        }
    }

    @Override
    protected Column resultValues() {
        return finished.column();
    }

    private void fail(String action, Throwable thrown) {
        fail(current, new UserFailure(action, thrown)::problem, thrown);
    }
}
