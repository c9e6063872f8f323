/** A {@link io.dstream.stats.formula.Design} turns a table into the design matrix of a formula as in R. */
@NullMarked
package io.dstream.stats.formula;

import org.jspecify.annotations.NullMarked;
