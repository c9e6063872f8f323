package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.NestedOrder;
import org.jspecify.annotations.Nullable;

/** An aggregate whose result is one of its values, of any type. A subclass says which. */
abstract class ValueAccumulator extends Accumulator {
    private static final int STATUS = 0;

    /** The bits of the value or, if it has no fixed width, its row in the pool. */
    private static final int VALUE = 1;

    private static final long NOTHING = 0;
    private static final long KEPT_NULL = 1;
    private static final long KEPT_VALUE = 2;
    private static final int SMALLEST_UNTIDY_POOL = 1 << 16;

    /** Text is held in one array, with room to grow. */
    private static final long MOST_TIDY_BYTES = 1 << 28;

    /** Every value that was kept since the pool was last tidied. */
    private ColumnBuffer pool;

    private ColumnBuffer sparePool;
    private @Nullable Column view;
    private long poolBytes;
    private long tidyBytes;

    ValueAccumulator(Type type) {
        super(type, 2);
        pool = ColumnBuffer.of(type);
        sparePool = ColumnBuffer.of(type);
    }

    private boolean isFixedWidth() {
        return !type().isHeldAsBytes() && !type().isNested();
    }

    final boolean isEmpty(int group) {
        return get(group, STATUS) == NOTHING;
    }

    /** Makes a copy of a row the result of a group. */
    final void keep(int group, Column values, int row) {
        set(group, STATUS, values.isNull(row) ? KEPT_NULL : KEPT_VALUE);
        if (values instanceof LongColumn longs) {
            set(group, VALUE, longs.raw(row));
        } else if (values instanceof DoubleColumn floats) {
            setDouble(group, VALUE, floats.raw(row));
        } else {
            addToPool(group, values, row);
            if (poolBytes > 2 * tidyBytes + Math.max(groups(), SMALLEST_UNTIDY_POOL)) {
                tidyPool();
            }
        }
    }

    private void addToPool(int group, Column values, int row) {
        set(group, VALUE, pool.size());
        pool.append(values, row, row + 1);
        view = null;
        poolBytes += values.byteSize(row, row + 1);
    }

    private Column pooled() {
        if (view == null) {
            view = pool.column();
        }
        return view;
    }

    private void tidyPool() {
        Column old = pooled();
        ColumnBuffer emptied = sparePool;
        emptied.clear();
        sparePool = pool;
        pool = emptied;
        view = null;
        poolBytes = 0;
        for (int group = 0; group < groups(); group++) {
            if (get(group, STATUS) == KEPT_VALUE) {
                addToPool(group, old, rowInPool(group));
            }
        }
        tidyBytes = poolBytes;
    }

    /** Returns the sign of a row against what a group keeps. Neither is null. */
    final int compareWithKept(Column values, int row, int group) {
        if (type().isNested()) {
            return NestedOrder.compare(values, row, pooled(), rowInPool(group));
        }
        if (values instanceof StringColumn strings) {
            return Integer.signum(strings.compare(row, (StringColumn) pooled(), rowInPool(group)));
        }
        if (values instanceof DoubleColumn floats) {
            return ExactNumbers.compare(Doubles.orderKey(floats.raw(row)), Doubles.orderKey(getDouble(group, VALUE)));
        }
        long flip = TypeRules.isUint64(type()) ? Long.MIN_VALUE : 0;
        return ExactNumbers.compare(((LongColumn) values).raw(row) ^ flip, get(group, VALUE) ^ flip);
    }

    /** Returns the memory that the values take if they have no fixed width, with room to grow. */
    final long poolBytes() {
        return tidyBytes > MOST_TIDY_BYTES ? TOO_MANY_BYTES : 2 * poolBytes + 3 * tidyBytes;
    }

    @Override
    public final int fit(int first, int count) {
        int fitting = isFixedWidth() ? count : 0;
        for (long bytes = 0; fitting < count && bytes < RESULT_BYTES; fitting++) {
            int group = first + fitting;
            bytes += get(group, STATUS) == KEPT_VALUE ? pooled().byteSize(rowInPool(group), rowInPool(group) + 1) : 0;
        }
        return fitting;
    }

    @Override
    public final void clear() {
        super.clear();
        if (Math.max(poolBytes, tidyBytes) > RESULT_BYTES) {
            pool = ColumnBuffer.of(type());
            sparePool = ColumnBuffer.of(type());
        }
        pool.clear();
        view = null;
        poolBytes = 0;
        tidyBytes = 0;
    }

    @Override
    public final void finish(KernelCall batch, int first) {
        if (!isFixedWidth()) {
            for (int row = 0; row < batch.size(); row++) {
                appendTo(batch.result(), first + row);
            }
            return;
        }
        if (type().isFloat()) {
            double[] out = batch.doubles();
            for (int row = 0; row < batch.size(); row++) {
                out[row] = getDouble(first + row, VALUE);
            }
        } else {
            long[] out = batch.longs();
            for (int row = 0; row < batch.size(); row++) {
                out[row] = get(first + row, VALUE);
            }
        }
        for (int row = 0; row < batch.size(); row++) {
            if (get(first + row, STATUS) != KEPT_VALUE) {
                batch.setNull(row);
            }
        }
    }

    /** Appends the value of a group, which has no fixed width. */
    final void appendTo(ColumnBuffer out, int group) {
        if (get(group, STATUS) == KEPT_VALUE) {
            out.append(pooled(), rowInPool(group), rowInPool(group) + 1);
        } else {
            out.appendNull();
        }
    }

    private int rowInPool(int group) {
        return (int) get(group, VALUE);
    }
}
