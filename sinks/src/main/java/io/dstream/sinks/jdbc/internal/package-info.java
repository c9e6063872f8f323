/** Creates and checks a table in the dialect of its database, and inserts rows. */
@NullMarked
package io.dstream.sinks.jdbc.internal;

import org.jspecify.annotations.NullMarked;
