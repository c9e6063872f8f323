/** Turns columns into positions, and labels them. */
@NullMarked
package io.dstream.sinks.chart.internal.axis;

import org.jspecify.annotations.NullMarked;
