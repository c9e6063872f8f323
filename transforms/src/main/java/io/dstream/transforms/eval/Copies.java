package io.dstream.transforms.eval;

import io.dstream.Budget;
import io.dstream.Column;
import io.dstream.ResourceException;

/** Bounds the lists of a row that a lambda copies for each element, which together grow as the square of the input. */
final class Copies {
    /** Small enough that the copies stay in cache. */
    private static final int BYTES_AT_ONCE = 1 << 18;

    /** An expression knows no budget, and every chunk in flight has a result of its own. */
    private static final long BYTES_KEPT = Runtime.getRuntime().maxMemory() / 16;

    private Copies() {}

    /** Throws {@link TooMany} unless there is room to copy a row of a column, or {@link RowList#NULL}, for each element. */
    static void requireRoom(Column column, int[] rows, Scope elements) {
        if (!column.type().isNested()) {
            return;
        }
        long bytes = 0;
        for (int element = 0; element < elements.size(); element++) {
            bytes += rows[element] == RowList.NULL ? 0 : column.byteSize(rows[element], rows[element] + 1);
            if (bytes > BYTES_AT_ONCE && element > 0) {
                throw new TooMany(elements, element);
            }
        }
    }

    /** Throws unless a result may hold so many bytes of such lists. */
    static void requireRoomToKeep(long bytes) {
        if (bytes > BYTES_KEPT) {
            throw new ResourceException("A list for each element of a list takes more than "
                    + Budget.describe(BYTES_KEPT) + ", a sixteenth of the heap. Reduce each to one value, as in"
                    + " list_map(xs, x -> list_sum(ys * x)), ungroup first, or raise the heap (-Xmx).");
        }
    }

    /** Unwinds to the {@link EachElement} that owns a scope, to have it take fewer elements at a time. */
    static final class TooMany extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Scope elements;
        private final int fitting;

        private TooMany(Scope elements, int fitting) {
            super(null, null, false, false);
            this.elements = elements;
            this.fitting = fitting;
        }

        /** Returns how many elements fit, or goes on unwinding if the scope is another. */
        int fittingIn(Scope scope) {
            if (scope != elements) {
                throw this;
            }
            return fitting;
        }
    }
}
