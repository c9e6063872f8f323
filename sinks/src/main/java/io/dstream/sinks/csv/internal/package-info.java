/** Formats rows as CSV, and writes or appends them. */
@NullMarked
package io.dstream.sinks.csv.internal;

import org.jspecify.annotations.NullMarked;
