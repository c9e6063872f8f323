/** Formulas, encoders and models, fitted to streams in fixed memory. */
@NullMarked
package io.dstream.stats;

import org.jspecify.annotations.NullMarked;
