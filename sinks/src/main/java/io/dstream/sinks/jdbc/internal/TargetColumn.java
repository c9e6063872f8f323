package io.dstream.sinks.jdbc.internal;

import io.dstream.Type;
import io.dstream.sources.jdbc.internal.SqlColumn;

/**
 * A column of a table, as it takes the values of one type.
 *
 * @param column its type is the one that values are converted to
 * @param resolution the ticks of a time must be a multiple of this
 * @param limit what else it cannot hold
 */
record TargetColumn(SqlColumn column, long resolution, ColumnLimit limit) {
    /** Takes the resolution from the digits that the column keeps of a second. */
    TargetColumn(SqlColumn column, ColumnLimit limit) {
        this(column, resolutionOf(column.plainType(), column.scale()), limit);
    }

    private static long resolutionOf(Type type, int scale) {
        return type.hasUnit() ? Math.max(1, type.unit().perSecond() / (long) Math.pow(10, scale)) : 1;
    }
}
