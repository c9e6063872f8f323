/**
 * Joins each row to the nearest row in time of another table.
 *
 * <p>The right table's times are kept in order for each key, and a left row searches outward from its key's last match.
 */
@NullMarked
package io.dstream.transforms.internal.operator.asof;

import org.jspecify.annotations.NullMarked;
