/** Repeats the assignments of a step for many columns. */
@NullMarked
package io.dstream.transforms.internal.operator.each;

import org.jspecify.annotations.NullMarked;
