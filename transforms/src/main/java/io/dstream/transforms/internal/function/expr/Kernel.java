package io.dstream.transforms.internal.function.expr;

/** The loop of one operation over the rows of a chunk. */
@FunctionalInterface
public interface Kernel {
    /**
     * Fills the result of a batch. It may compute on any row, even a null, to keep its loop free of branches, but may
     * fail only on one that {@link KernelCall#matters}.
     */
    void run(KernelCall batch);
}
