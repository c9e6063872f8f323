/** Bound expressions, and the scope, vectors and kernels with which they compute a column at a time. */
@NullMarked
package io.dstream.transforms.internal.function.expr;

import org.jspecify.annotations.NullMarked;
