package io.dstream.transforms.compare;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How one compared column differs between paired rows.
 *
 * @param name the name of the column
 * @param changedCells in how many pairs it differs
 * @param largestDifference the largest distance between two finite numbers in those cells, or null if they have none
 */
public record ColumnChanges(
        String name, long changedCells, @Nullable BigDecimal largestDifference) {}
