/**
 * Bound expressions, and the scope, vectors and kernels with which they compute a column at a time.
 *
 * <p>A condition narrows a list of rows, so each part of an {@code and}, an {@code or} or a {@code case} sees only the
 * rows that are still undecided.
 */
@NullMarked
package io.dstream.transforms.internal.function.expr;

import org.jspecify.annotations.NullMarked;
