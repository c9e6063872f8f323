/** The learnt steps that a fit saves, and repeats on new rows. */
@NullMarked
package io.dstream.stats.internal.replay;

import org.jspecify.annotations.NullMarked;
