package io.dstream.internal.record;

import io.dstream.Column;
import org.jspecify.annotations.Nullable;

/** Reads the values of one type of column as one Java class. */
@FunctionalInterface
interface ValueReader {
    /** Returns the value of a row that is not null, or null if the class cannot hold it. */
    @Nullable
    Object read(Column column, int row);
}
