package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fills a buffer from several sets of values of its type, each of which gives some of the rows. */
public final class BranchMerger {
    private static final long[] NO_LONGS = {};
    private static final double[] NO_DOUBLES = {};

    private final ColumnBuffer result;
    private final long[] longs;
    private final double[] doubles;
    private final int size;

    /** For the types that cannot be filled out of order: all that has been given, and where each row is in that. */
    private final @Nullable ColumnBuffer given;

    private final RowCopier picks = new RowCopier();

    public BranchMerger(ColumnBuffer result, int size) {
        this.result = result;
        this.size = size;
        Type type = result.type();
        this.given = type.isNested() || (type.isDecimal() && type.isHeldAsBytes()) ? ColumnBuffer.of(type) : null;
        this.longs = result instanceof LongColumnBuffer buffer ? buffer.resize(size) : NO_LONGS;
        this.doubles = result instanceof DoubleColumnBuffer buffer ? buffer.resize(size) : NO_DOUBLES;
        if (given != null) {
            Arrays.fill(picks.rows(size), RowCopier.NULL);
        } else if (result instanceof StringColumnBuffer buffer) {
            buffer.resize(size);
        }
    }

    /** Copies the rows that are marked 1, none of which has been given before. */
    public void add(ValueVector values, byte[] rows) {
        if (given != null) {
            addAndRebuild(values, rows, given);
            return;
        }
        if (result instanceof StringColumnBuffer strings) {
            for (int row = 0; row < size; row++) {
                if (rows[row] != 0) {
                    strings.put(row, values.bytes(), values.start(row), values.end(row));
                }
            }
        } else if (result instanceof DoubleColumnBuffer) {
            for (int row = 0; row < size; row++) {
                doubles[row] = rows[row] != 0 ? values.doubleAt(row) : doubles[row];
            }
        } else {
            for (int row = 0; row < size; row++) {
                longs[row] ^= (longs[row] ^ values.longAt(row)) & -rows[row];
            }
        }
        if (values.mayHaveNulls()) {
            for (int row = 0; row < size; row++) {
                if (values.isNull(row) && rows[row] != 0) {
                    result.setNull(row);
                }
            }
        }
    }

    private void addAndRebuild(ValueVector values, byte[] rows, ColumnBuffer all) {
        int[] places = picks.rows(size);
        for (int row = 0; row < size; row++) {
            if (rows[row] != 0) {
                places[row] = all.size();
                all.append(values.column(), row & values.rowMask(), (row & values.rowMask()) + 1);
            }
        }
        picks.copy(all.column(), size, result);
    }
}
