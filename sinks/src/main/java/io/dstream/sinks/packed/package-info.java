/** Writes packed matrices, to files and to arrays. */
@NullMarked
package io.dstream.sinks.packed;

import org.jspecify.annotations.NullMarked;
