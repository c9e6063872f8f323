/** Reads the result of an SQL query, and defines what the JDBC source and sink share. */
@NullMarked
package io.dstream.sources.jdbc;

import org.jspecify.annotations.NullMarked;
