/**
 * Joins each row to the nearest row in time of another table.
 *
 * <p>For users: {@code AsOf}.
 */
@NullMarked
package io.dstream.transforms.asof;

import org.jspecify.annotations.NullMarked;
