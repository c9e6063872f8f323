/** Unites tables by the names of their columns, for stacking and for reading several files. */
@NullMarked
package io.dstream.internal.union;

import org.jspecify.annotations.NullMarked;
