/** Arithmetic, and the functions of numbers, text and lists. */
@NullMarked
package io.dstream.transforms.internal.function.scalar;

import org.jspecify.annotations.NullMarked;
