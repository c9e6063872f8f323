/** Reads the variables of a formula from rows, and computes the columns of its design matrix. */
@NullMarked
package io.dstream.stats.internal.design;

import org.jspecify.annotations.NullMarked;
