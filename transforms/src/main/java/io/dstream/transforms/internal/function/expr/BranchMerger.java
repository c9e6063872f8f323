package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import org.jspecify.annotations.Nullable;

/** Fills a buffer from several sets of values of its type, each of which gives some of the rows, and is then finished. */
public final class BranchMerger {
    private static final long[] NO_LONGS = {};
    private static final double[] NO_DOUBLES = {};

    private final ColumnBuffer result;
    private final long[] longs;
    private final double[] doubles;
    private final int size;

    /** For the types that cannot be filled out of order: all that has been given, and where each row is in that. The result points into it. */
    private final @Nullable ColumnBuffer given;

    private final int[] places;

    public BranchMerger(ColumnBuffer result, EvalScope scope) {
        this.result = result;
        this.size = scope.size();
        Type type = result.type();
        this.given = type.isNested() || (type.isDecimal() && type.isHeldAsBytes()) ? scope.take(type) : null;
        this.longs = result instanceof LongColumnBuffer buffer ? buffer.resize(size) : NO_LONGS;
        this.doubles = result instanceof DoubleColumnBuffer buffer ? buffer.resize(size) : NO_DOUBLES;
        this.places = new int[given == null ? 0 : size];
        if (given != null) {
            // The place of the rows that are never given.
            given.appendNull();
        } else if (result instanceof StringColumnBuffer buffer) {
            buffer.resize(size);
        }
    }

    /** Copies the listed rows, none of which has been given before. */
    public void add(ValueVector values, int[] rows, int count) {
        if (given != null) {
            setAside(values, rows, count, given);
            return;
        }
        if (result instanceof StringColumnBuffer strings) {
            for (int index = 0; index < count; index++) {
                strings.put(rows[index], values.bytes(), values.start(rows[index]), values.end(rows[index]));
            }
        } else if (result instanceof DoubleColumnBuffer) {
            for (int index = 0; index < count; index++) {
                doubles[rows[index]] = values.doubleAt(rows[index]);
            }
        } else {
            for (int index = 0; index < count; index++) {
                longs[rows[index]] = values.longAt(rows[index]);
            }
        }
        if (values.mayHaveNulls()) {
            for (int index = 0; index < count; index++) {
                if (values.isNull(rows[index])) {
                    result.setNull(rows[index]);
                }
            }
        }
    }

    private void setAside(ValueVector values, int[] rows, int count, ColumnBuffer all) {
        for (int index = 0; index < count; index++) {
            places[rows[index]] = all.size() + (index & values.rowMask());
        }
        if (values.isSingle()) {
            all.append(values.column(), 0, 1);
        } else {
            result.gather(values.column(), rows, count);
            all.append(result.column(), 0, count);
        }
    }

    /** Completes the buffer, once all rows have been given. */
    public void finish() {
        if (given != null) {
            result.gather(given.column(), places, size);
        }
    }
}
