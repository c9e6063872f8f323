/** Starts and ends segments, and adds the differences and lags within them. */
@NullMarked
package io.dstream.transforms.internal.operator.segment;

import org.jspecify.annotations.NullMarked;
