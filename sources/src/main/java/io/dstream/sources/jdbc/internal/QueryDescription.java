package io.dstream.sources.jdbc.internal;

import io.dstream.Schema;
import java.util.List;

/** A query, with the columns that a run was planned on. */
public record QueryDescription(SqlQuery query, List<SqlColumn> columns, Schema schema) {}
