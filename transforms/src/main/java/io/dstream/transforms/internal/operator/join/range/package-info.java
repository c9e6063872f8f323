/** Finds the held rows whose values lie within the bounds of a probing row. */
@NullMarked
package io.dstream.transforms.internal.operator.join.range;

import org.jspecify.annotations.NullMarked;
