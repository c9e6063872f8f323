package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.RecordColumnBuffer;
import io.dstream.Run;
import io.dstream.Selection;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.type.NestedOrder;
import io.dstream.transforms.internal.function.type.RecordExprs;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingMinMax;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code arg_min} and {@code arg_max}, over the rows that have both a value and a key. Of rows with equal keys, the first stays. A
 * total is the record of both, so that totals can be compared again.
 */
class ArgMinMaxAccumulator extends ValueAccumulator {
    private static final int VALUE_FIELD = 0;
    private static final int KEY_FIELD = 1;

    /** The status of a group whose best row is among those at hand. Its {@link #VALUE} is then that row. */
    private static final long IMPROVED = KEPT_VALUE + 1;

    private final Type keyType;

    /** The sign of a better key against a worse one. */
    private final int direction;

    private final Selection improved = new Selection();
    private final Selection bestRows = new Selection();
    private final RecordColumnBuffer best;

    ArgMinMaxAccumulator(Type valueType, Type keyType, int direction, @Nullable GroupMemory memory) {
        super(Type.recordOf(new Field("value", valueType), new Field("key", keyType)), memory);
        this.keyType = keyType;
        this.direction = direction;
        this.best = new RecordColumnBuffer(type());
    }

    @Override
    public final Type resultType() {
        return type().fields().get(VALUE_FIELD).type();
    }

    @Override
    public final BoundExpr resultOf(BoundExpr total) {
        return RecordExprs.field(total, VALUE_FIELD);
    }

    /** A kernel keeps text only of its first argument. */
    @Override
    public @Nullable Function<Run, MovingAggregate> movingForm(Type argument) {
        return WordColumn.hasHandles(keyType) ? null : run -> new MovingMinMax(keyType, direction, true);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new ArgMinMaxAccumulator(resultType(), keyType, direction, memory);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        offer(arguments[0], arguments[1], rows);
    }

    @Override
    final void addCandidates(Column results, GroupedRows rows) {
        offer(results.asRecords().field(VALUE_FIELD), results.asRecords().field(KEY_FIELD), rows);
    }

    /** Copies only the best of each group, since every row beats the one before where the key is a time. */
    final void offer(Column values, Column keys, GroupedRows rows) {
        improved.clear();
        if (WordColumn.hasHandles(keyType)) {
            findByComparing(values, keys, rows);
        } else {
            findByOrdinal(values, keys, rows);
        }
        if (improved.size() > 0) {
            keepBest(values, keys);
        }
    }

    private void findByOrdinal(Column values, Column keys, GroupedRows rows) {
        long flip = direction < 0 ? -1 : 0;
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row) && !keys.isNull(row)) {
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                long ordinal = Ordinals.of(keys, row) ^ flip;
                if (page[at + STATUS] == NOTHING || ordinal > page[at + OWN]) {
                    page[at + OWN] = ordinal;
                    improve(rows.groups[row], row);
                }
            }
        }
    }

    private void findByComparing(Column values, Column keys, GroupedRows rows) {
        Column kept = pooled().asRecords().field(KEY_FIELD);
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row) && !keys.isNull(row)) {
                int group = rows.groups[row];
                long status = get(group, STATUS);
                if (status == NOTHING
                        || compare(keys, row, status == IMPROVED ? keys : kept, bestRow(group)) == direction) {
                    improve(group, row);
                }
            }
        }
    }

    private static int compare(Column keys, int row, Column others, int otherRow) {
        return keys instanceof StringColumn strings
                ? Integer.signum(strings.compare(row, (StringColumn) others, otherRow))
                : NestedOrder.compare(keys, row, others, otherRow);
    }

    private void improve(int group, int row) {
        if (get(group, STATUS) != IMPROVED) {
            set(group, STATUS, IMPROVED);
            improved.add(group);
        }
        set(group, VALUE, row);
    }

    private void keepBest(Column values, Column keys) {
        bestRows.clear();
        for (int index = 0; index < improved.size(); index++) {
            bestRows.add((int) get(improved.get(index), VALUE));
        }
        best.field(VALUE_FIELD).gather(values, bestRows);
        best.field(KEY_FIELD).gather(keys, bestRows);
        best.resize(bestRows.size());
        Column records = best.column();
        for (int index = 0; index < improved.size(); index++) {
            keep(improved.get(index), records, index);
        }
        best.clear();
    }

    /** Returns the best row of a group, among those at hand or else in the pool. */
    private int bestRow(int group) {
        return get(group, STATUS) == IMPROVED ? (int) get(group, VALUE) : rowInPool(group);
    }
}
