/** Runs a query in the dialect of its database, and gathers its rows into chunks. */
@NullMarked
package io.dstream.sources.jdbc.internal;

import org.jspecify.annotations.NullMarked;
