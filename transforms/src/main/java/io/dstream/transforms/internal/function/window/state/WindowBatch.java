package io.dstream.transforms.internal.function.window.state;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A range of the rows in some {@link WordColumn}s. The rows of each group come in their order.
 *
 * @param groups for each row, the number of its group
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record WindowBatch(int[] groups, int from, int to, Problems problems) {
    /** Hears of rows that have no proper result. The kernel goes on, since an earlier row of the table may yet fail. */
    public interface Problems {
        void report(int index, Supplier<String> problem, @Nullable Throwable cause);
    }
}
