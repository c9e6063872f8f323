/**
 * Cuts the files of a source into blocks of whole records, and splits those into rows.
 *
 * <p>The cutter holds back a last line that calls itself a total, and only then adds up the file, so the rows never
 * depend on which columns a run reads.
 */
@NullMarked
package io.dstream.sources.csv.internal.block;

import org.jspecify.annotations.NullMarked;
