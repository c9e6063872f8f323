/**
 * Reads several files that hold their own types as one table, though their columns differ.
 *
 * <p>Aligning a file's columns, naming its file and adding its keys are operators ahead of the pipeline's own. A file
 * that already has all the columns gets the request unchanged.
 *
 * <p>A filter still skips the blocks of a file whose column was widened from one integer type to another (uint64
 * aside), from float32 to float64, or to a decimal of the same scale and up to 18 digits.
 */
@NullMarked
package io.dstream.sources.internal.union;

import org.jspecify.annotations.NullMarked;
