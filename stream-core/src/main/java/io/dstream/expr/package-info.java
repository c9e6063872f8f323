/**
 * The expression language as a tree, and its text. Start at {@link Expr}; an {@link Assignment} names its result.
 *
 * @serial exclude
 */
@NullMarked
package io.dstream.expr;

import org.jspecify.annotations.NullMarked;
