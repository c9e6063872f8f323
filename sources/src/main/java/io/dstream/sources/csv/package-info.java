/** Reads CSV. {@link io.dstream.sources.csv.Csv} is the source, and {@link io.dstream.sources.csv.BadRows} says what to do with bad rows. */
@NullMarked
package io.dstream.sources.csv;

import org.jspecify.annotations.NullMarked;
