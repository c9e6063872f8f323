/** Reads text as one column of lines. */
@NullMarked
package io.dstream.sources.lines;

import org.jspecify.annotations.NullMarked;
