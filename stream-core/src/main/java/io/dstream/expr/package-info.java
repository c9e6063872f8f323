/** The expression language as a tree, and its text. */
@NullMarked
package io.dstream.expr;

import org.jspecify.annotations.NullMarked;
