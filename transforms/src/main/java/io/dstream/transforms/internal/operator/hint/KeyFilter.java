package io.dstream.transforms.internal.operator.hint;

import io.dstream.Column;
import io.dstream.Selection;
import io.dstream.ValueRange;
import java.util.function.BiConsumer;

/**
 * The values of one key in one table of a join, by which rows of the other are dropped early. It may let any other value
 * through. The plan uses one only where the key has the same type in both tables.
 */
public interface KeyFilter {
    /** Returns how many rows it was made from. */
    long rows();

    /** Returns a range that holds all its values. */
    ValueRange range();

    /** Returns a test, for one thread at a time, that removes the selected rows whose value is null or surely absent. */
    BiConsumer<Column, Selection> newTest();
}
