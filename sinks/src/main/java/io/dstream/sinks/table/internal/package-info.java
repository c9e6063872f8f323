/** Writes whole tables in aligned columns. */
@NullMarked
package io.dstream.sinks.table.internal;

import org.jspecify.annotations.NullMarked;
