package io.dstream.transforms.internal.operator.window.held;

import io.dstream.RowException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hears of bad rows in any order, from any thread. */
public interface RowFailures {
    /** Takes the number of a row, and what makes its failure, which may be asked only during the call. */
    void report(long row, Supplier<RowException> failure);

    /** Keeps the first of them. */
    final class First implements RowFailures {
        private @Nullable RowException first;

        @Override
        public synchronized void report(long row, Supplier<RowException> failure) {
            if (first == null || row < first.row()) {
                first = failure.get().at(row);
            }
        }

        /** Returns its failure if it is among some rows, counted from the first of those. */
        public synchronized @Nullable RowException among(long from, int rows) {
            return first != null && first.row() >= from && first.row() < from + rows
                    ? first.at(first.row() - from)
                    : null;
        }
    }
}
