package io.dstream.transforms.internal.function.expr;

import io.dstream.ResourceException;
import io.dstream.internal.exec.MemoryBudget;

/** Stops text that multiplies, as it does when {@code replace} or {@code to_hex} is applied to its own result. */
public final class TextGrowthLimit {
    /** An expression knows no budget. This is what one record of a file may take by default. */
    private static final long LARGE = Runtime.getRuntime().maxMemory() / 8;

    private TextGrowthLimit() {}

    /** Throws if a result of so many bytes is large, and is so because of the kernel rather than its arguments. */
    public static void check(KernelCall batch, long bytes) {
        if (bytes > LARGE && bytes > batch.argumentBytes() / 2 * 3) {
            throw new ResourceException("The text that an expression makes of one chunk grows past "
                    + MemoryBudget.describe(LARGE) + ", an eighth of the heap. Shorten it, or raise the heap (-Xmx).");
        }
    }
}
