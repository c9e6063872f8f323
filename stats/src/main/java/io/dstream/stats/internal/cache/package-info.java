/** Checks the rows of a fit in its first pass, and keeps them in a temporary file for the later passes. */
@NullMarked
package io.dstream.stats.internal.cache;

import org.jspecify.annotations.NullMarked;
