/** The step window, and the operator that puts the results of window functions beside their rows. */
@NullMarked
package io.dstream.transforms.internal.operator.window;

import org.jspecify.annotations.NullMarked;
