/** Reads the two sides of a comparison alike. */
@NullMarked
package io.dstream.transforms.internal.operator.compare.read;

import org.jspecify.annotations.NullMarked;
