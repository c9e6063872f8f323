/** What the author of a source, a step or a sink needs beyond the vocabulary, such as {@link Diagnostic} for errors. */
@NullMarked
package io.dstream.spi;

import org.jspecify.annotations.NullMarked;
