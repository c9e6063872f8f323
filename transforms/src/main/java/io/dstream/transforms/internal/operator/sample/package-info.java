/** Draws rows at random. */
@NullMarked
package io.dstream.transforms.internal.operator.sample;

import org.jspecify.annotations.NullMarked;
