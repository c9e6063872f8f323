/** Learns the rules of encoders from training rows. */
@NullMarked
package io.dstream.stats.internal.encode.fit;

import org.jspecify.annotations.NullMarked;
