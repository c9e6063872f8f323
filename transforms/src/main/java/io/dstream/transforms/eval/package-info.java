/**
 * Fits expressions to the types of their columns, and computes them a column at a time. For the authors of steps.
 *
 * <p>The {@code Binder} turns an expression into a tree of {@code Term}s. Most are an {@code Application} of a
 * {@code Kernel}, which is one loop over the rows of a chunk.
 */
@NullMarked
package io.dstream.transforms.eval;

import org.jspecify.annotations.NullMarked;
