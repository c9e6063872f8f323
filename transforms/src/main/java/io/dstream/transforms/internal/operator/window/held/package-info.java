/** Rows that wait for later ones: how they are held, and replayed with their results beside them. */
@NullMarked
package io.dstream.transforms.internal.operator.window.held;

import org.jspecify.annotations.NullMarked;
