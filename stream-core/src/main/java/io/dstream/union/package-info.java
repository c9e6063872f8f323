/**
 * Unites tables by the names of their columns, for stacking and for reading several files.
 *
 * <p>Internal: its public types serve other packages, and may change.
 */
@NullMarked
package io.dstream.union;

import org.jspecify.annotations.NullMarked;
