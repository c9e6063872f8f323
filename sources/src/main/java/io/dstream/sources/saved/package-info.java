/** Reads {@code .dstream} files. */
@NullMarked
package io.dstream.sources.saved;

import org.jspecify.annotations.NullMarked;
