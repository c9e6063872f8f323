/** Cuts the files of a source into blocks of whole records, and splits those into rows. */
@NullMarked
package io.dstream.sources.csv.internal.block;

import org.jspecify.annotations.NullMarked;
