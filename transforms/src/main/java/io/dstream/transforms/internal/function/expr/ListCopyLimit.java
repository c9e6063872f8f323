package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;
import io.dstream.ResourceException;
import io.dstream.internal.exec.MemoryBudget;

/** Bounds the lists of a row that a lambda copies for each element, which together grow as the square of the input. */
public final class ListCopyLimit {
    /** Small enough that the copies stay in cache. */
    private static final int BYTES_AT_ONCE = 1 << 18;

    /** An expression knows no budget, and every chunk in flight has a result of its own. */
    private static final long BYTES_KEPT = Runtime.getRuntime().maxMemory() / 16;

    private ListCopyLimit() {}

    /** Throws {@link TooMany} unless there is room to copy a row of a column, or {@link RowCopier#NULL}, for each element. */
    public static void requireRoom(Column column, int[] rows, EvalScope elements) {
        if (!column.type().isNested()) {
            return;
        }
        long bytes = 0;
        for (int element = 0; element < elements.size(); element++) {
            bytes += rows[element] == RowCopier.NULL ? 0 : column.byteSize(rows[element], rows[element] + 1);
            if (bytes > BYTES_AT_ONCE && element > 0) {
                throw new TooMany(elements, element);
            }
        }
    }

    /** Throws unless a result may hold so many bytes of such lists. */
    static void requireRoomToKeep(long bytes) {
        if (bytes > BYTES_KEPT) {
            throw new ResourceException("A list for each element of a list takes more than "
                    + MemoryBudget.describe(BYTES_KEPT) + ", a sixteenth of the heap. Reduce each to one value, as in"
                    + " list_map(xs, x -> list_sum(ys * x)), ungroup first, or raise the heap (-Xmx).");
        }
    }

    /** Unwinds to the {@link ElementwiseExpr} that owns a scope, to have it take fewer elements at a time. */
    static final class TooMany extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient EvalScope elements;
        private final int fitting;

        private TooMany(EvalScope elements, int fitting) {
            super(null, null, false, false);
            this.elements = elements;
            this.fitting = fitting;
        }

        /** Returns how many elements fit, or goes on unwinding if the scope is another. */
        int fittingIn(EvalScope scope) {
            if (scope != elements) {
                throw this;
            }
            return fitting;
        }
    }
}
