/** Formulas as in R, and the design matrices that they give. */
@NullMarked
package io.dstream.stats.formula;

import org.jspecify.annotations.NullMarked;
