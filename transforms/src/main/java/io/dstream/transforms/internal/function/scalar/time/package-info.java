/** The functions of dates, times and zones. */
@NullMarked
package io.dstream.transforms.internal.function.scalar.time;

import org.jspecify.annotations.NullMarked;
