/** Writes a table of a database. */
@NullMarked
package io.dstream.sinks.jdbc;

import org.jspecify.annotations.NullMarked;
