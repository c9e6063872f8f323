package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.LongColumn;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that the rows of a chunk have among all rows of a step.
 *
 * @param first that of the first row, if they count up
 * @param column the numbers, if they do not
 */
record RowNumbers(long first, @Nullable LongColumn column) {
    static RowNumbers from(long first) {
        return new RowNumbers(first, null);
    }

    long of(int row) {
        return column == null ? first + row : column.raw(row);
    }
}
