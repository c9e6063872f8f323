/** Rows as bytes, for keys, sorting and spilling. */
@NullMarked
package io.dstream.internal.row;

import org.jspecify.annotations.NullMarked;
