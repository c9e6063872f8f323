package io.dstream.transforms.internal.function.expr;

/** The loop of one operation over the rows of a chunk. */
@FunctionalInterface
public interface Kernel {
    /**
     * Fills the result of a batch. It may compute on any row, even a null, to keep its loop free of branches, but may
     * fail only on one that {@link KernelCall#matters}.
     */
    void run(KernelCall batch);

    /** Tells whether some values of the arguments could make it fail. */
    default boolean canFail() {
        return true;
    }

    /** Returns a kernel that does the same as another, and is known never to fail. */
    static Kernel infallible(Kernel kernel) {
        return new Kernel() {
            @Override
            public void run(KernelCall batch) {
                kernel.run(batch);
            }

            @Override
            public boolean canFail() {
                return false;
            }
        };
    }
}
