package io.dstream.sources.jdbc.internal;

import io.dstream.Schema;
import io.dstream.sources.jdbc.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query, with the columns that a run was planned on. */
public record QueryDescription(
        Database database, String sql, List<@Nullable Object> parameters, List<SqlColumn> columns, Schema schema) {}
