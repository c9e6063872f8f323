/**
 * Encoders, fitted to training rows and then applied to others. Start at {@link io.dstream.stats.encode.Encoding}.
 *
 * @serial exclude
 */
@NullMarked
package io.dstream.stats.encode;

import org.jspecify.annotations.NullMarked;
