/**
 * Window frames, and the moving forms of the aggregates, which follow a frame row by row.
 *
 * <p>Moving sums of floats are merged on two stacks and never subtracted, so a huge value leaves no rounding error
 * behind.
 */
@NullMarked
package io.dstream.transforms.internal.function.window;

import org.jspecify.annotations.NullMarked;
