/** Pairs the rows of two tables, by position, by key or as multisets. */
@NullMarked
package io.dstream.transforms.internal.operator.compare.align;

import org.jspecify.annotations.NullMarked;
