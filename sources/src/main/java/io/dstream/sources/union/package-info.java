/**
 * Reads several files that hold their own types as one table, though their columns differ.
 *
 * <p>Internal: its public types serve other packages, and may change.
 */
@NullMarked
package io.dstream.sources.union;

import org.jspecify.annotations.NullMarked;
