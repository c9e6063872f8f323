/**
 * Reads several files that hold their own types as one table, though their columns differ.
 *
 * <p>Aligning a file's columns, naming its file and adding its keys are operators ahead of the pipeline's own. A file
 * that already has all the columns gets the request unchanged.
 */
@NullMarked
package io.dstream.sources.internal.union;

import org.jspecify.annotations.NullMarked;
