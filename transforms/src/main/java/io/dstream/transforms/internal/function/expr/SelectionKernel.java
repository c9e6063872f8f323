package io.dstream.transforms.internal.function.expr;

/**
 * The loop of a test that cannot fail. It narrows a list of rows, so each test of an {@code and} costs only as much as
 * those before it have left.
 *
 * <p>Such a loop writes every row and advances only past those that pass, because a branch on the data would be
 * mispredicted.
 */
@FunctionalInterface
public interface SelectionKernel {
    /** Moves those of the first rows that pass to the front, and returns their number. No argument is null in any. */
    int select(ValueVector[] arguments, int[] rows, int count);
}
