package io.dstream.sources.jdbc.internal;

import io.dstream.sources.jdbc.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as the user gave it, with a value for each of its parameters. */
public record SqlQuery(Database database, String sql, List<@Nullable Object> parameters) {}
