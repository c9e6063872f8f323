/** Joins each row to the nearest row in time of another table. */
@NullMarked
package io.dstream.transforms.internal.operator.asof;

import org.jspecify.annotations.NullMarked;
