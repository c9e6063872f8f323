/** Parses a formula as in R, and expands it into terms. */
@NullMarked
package io.dstream.stats.internal.formula;

import org.jspecify.annotations.NullMarked;
