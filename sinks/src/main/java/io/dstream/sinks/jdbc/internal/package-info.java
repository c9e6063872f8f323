/**
 * Creates and checks a table in the dialect of its database, and inserts rows.
 *
 * <p>Each value is checked against its target column, because databases round on assignment.
 */
@NullMarked
package io.dstream.sinks.jdbc.internal;

import org.jspecify.annotations.NullMarked;
