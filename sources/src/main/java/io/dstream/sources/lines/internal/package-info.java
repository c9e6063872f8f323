/** Scans lines of text. */
@NullMarked
package io.dstream.sources.lines.internal;

import org.jspecify.annotations.NullMarked;
