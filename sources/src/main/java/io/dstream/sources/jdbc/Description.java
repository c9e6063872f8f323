package io.dstream.sources.jdbc;

import io.dstream.Schema;
import java.util.List;

/** A query, with the columns that a run was planned on. */
record Description(Database database, String sql, List<SqlColumn> columns, Schema schema) {}
