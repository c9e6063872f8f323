/**
 * {@code AsOf}, which says how each row is joined to the nearest row in time of another table.
 *
 * @serial exclude
 */
@NullMarked
package io.dstream.transforms.asof;

import org.jspecify.annotations.NullMarked;
