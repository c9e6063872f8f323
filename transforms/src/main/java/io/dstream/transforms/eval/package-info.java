/** {@code Evaluator} fits an expression to a schema and computes it a column at a time, for a step of your own. */
@NullMarked
package io.dstream.transforms.eval;

import org.jspecify.annotations.NullMarked;
