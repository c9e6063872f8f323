/**
 * Reduces a scan to the figure that a chart shows.
 *
 * <p>Points are thinned on grids of powers of two, which nest as the range grows, so chunks cannot change the picture.
 * Merged points keep their count of rows, which gives shades and quartiles in one pass.
 */
@NullMarked
package io.dstream.sinks.chart.internal.plot;

import org.jspecify.annotations.NullMarked;
