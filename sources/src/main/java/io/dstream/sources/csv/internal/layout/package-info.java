/** Chooses how the first lines of a text file make a table: its separator, preamble, header and units. */
@NullMarked
package io.dstream.sources.csv.internal.layout;

import org.jspecify.annotations.NullMarked;
