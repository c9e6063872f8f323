/** Fitted encoders, one rule for each column, and the stage that applies them to rows. */
@NullMarked
package io.dstream.stats.internal.encode;

import org.jspecify.annotations.NullMarked;
