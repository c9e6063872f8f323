package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;

/** Bounds the lists of a row that a lambda copies for each element, which together grow as the square of the input. */
public final class ListCopyLimit {
    /** Small enough that the copies stay in cache. */
    private static final int BYTES_AT_ONCE = 1 << 18;

    private ListCopyLimit() {}

    /** Throws {@link ElementwiseExpr.TooMany} unless there is room to copy a row of a column, or {@link RowCopier#NULL}, for each element. */
    public static void requireRoom(Column column, int[] rows, EvalScope elements) {
        if (!column.type().isNested()) {
            return;
        }
        long bytes = 0;
        for (int element = 0; element < elements.size(); element++) {
            bytes += rows[element] == RowCopier.NULL ? 0 : column.byteSize(rows[element], rows[element] + 1);
            if (bytes > BYTES_AT_ONCE && element > 0) {
                throw new ElementwiseExpr.TooMany(elements, element);
            }
        }
    }
}
