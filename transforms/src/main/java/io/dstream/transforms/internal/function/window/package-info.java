/** Window frames, and the moving forms of the aggregates, which follow a frame row by row. */
@NullMarked
package io.dstream.transforms.internal.function.window;

import org.jspecify.annotations.NullMarked;
