/** Reads and writes the frames and members of compressed streams. */
@NullMarked
package io.dstream.sources.internal.codec;

import org.jspecify.annotations.NullMarked;
