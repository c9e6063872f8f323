/** Reads packed matrices, from files and from arrays. */
@NullMarked
package io.dstream.sources.packed;

import org.jspecify.annotations.NullMarked;
