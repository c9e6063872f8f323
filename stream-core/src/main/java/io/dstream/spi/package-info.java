/** What the author of a source, a step or a sink needs beyond the vocabulary: {@link Diagnostic}, for errors and notices. */
@NullMarked
package io.dstream.spi;

import org.jspecify.annotations.NullMarked;
