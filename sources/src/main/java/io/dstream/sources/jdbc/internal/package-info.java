/**
 * Runs a query in the dialect of its database, and gathers its rows into chunks.
 *
 * <p>PostgreSQL is read by {@code COPY}, because a cursor's fetch size must be chosen before the sizes of its rows are
 * known. DuckDB's driver ends a streamed result at an error as if it were complete. The drivers of DuckDB and MariaDB
 * pass times through the local zone.
 */
@NullMarked
package io.dstream.sources.jdbc.internal;

import org.jspecify.annotations.NullMarked;
