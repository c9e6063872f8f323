/**
 * Starts segments, and adds the differences and lags within them.
 *
 * <p>For users: {@code Segments}. The other public types are internal.
 */
@NullMarked
package io.dstream.transforms.segment;

import org.jspecify.annotations.NullMarked;
