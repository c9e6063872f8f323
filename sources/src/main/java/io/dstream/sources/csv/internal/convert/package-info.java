/** Converts the fields of a block into columns. */
@NullMarked
package io.dstream.sources.csv.internal.convert;

import org.jspecify.annotations.NullMarked;
