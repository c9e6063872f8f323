/** Reads the result of an SQL query. A {@link io.dstream.sources.jdbc.Database} also names where a sink writes. */
@NullMarked
package io.dstream.sources.jdbc;

import org.jspecify.annotations.NullMarked;
