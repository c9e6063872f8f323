/**
 * Reads the two sides of a comparison alike.
 *
 * <p>A column is read again as text, or with its spaces, only where {@code ColumnLineage} shows that no step would
 * notice. Text that faces values is split into a column of values and a column of odd cells, so that sorting and
 * tolerances work on it unchanged.
 */
@NullMarked
package io.dstream.transforms.internal.operator.compare.read;

import org.jspecify.annotations.NullMarked;
