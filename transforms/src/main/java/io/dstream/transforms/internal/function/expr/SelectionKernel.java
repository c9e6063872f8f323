package io.dstream.transforms.internal.function.expr;

/**
 * The loop of a test that cannot fail. It sees only listed rows, so each test of an {@code and} costs only as much as
 * those before it have left.
 *
 * <p>It answers in bits. A loop that branched on each answer would be mispredicted, and one that stored the row at a
 * place that depends on the answers would make each load wait for the row before. It goes from the first row to the last, since
 * the processor fetches no memory ahead for short loops that run backward.
 */
@FunctionalInterface
public interface SelectionKernel {
    /** Tests a range of at most 64 listed rows, in which no argument is null. The lowest bit is for the first row. */
    long test(ValueVector[] arguments, int[] rows, int from, int to);

    /** Writes 1 or 0 for each of the first rows, null or not, if it has a loop for that, and tells whether it did. */
    default boolean testAll(ValueVector[] arguments, boolean negated, long[] out, int size) {
        return false;
    }
}
