/** Writes {@code .dstream} files. */
@NullMarked
package io.dstream.sinks.saved;

import org.jspecify.annotations.NullMarked;
