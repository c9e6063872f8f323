/** The syntax of CSV: finds the records and fields in a buffer. */
@NullMarked
package io.dstream.sources.csv.internal.split;

import org.jspecify.annotations.NullMarked;
