/** Writes one column as lines of text. */
@NullMarked
package io.dstream.sinks.lines;

import org.jspecify.annotations.NullMarked;
