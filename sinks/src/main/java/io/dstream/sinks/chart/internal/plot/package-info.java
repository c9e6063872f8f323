/**
 * Reduces a scan to the figure that a chart shows.
 *
 * <p>Points are thinned on grids of powers of two, which nest as the range grows, so chunks cannot change the picture.
 * Merged points keep their count of rows, which gives shades and quartiles in one pass.
 *
 * <p>Memory is bounded by thinning. A line keeps four points in each of 1,024 to 2,048 columns, and so at most 17,000
 * for each colour or edge of a band. A scatter plot keeps a dot for each cell of a grid of up to 320 by 160, for which
 * the colours draw lots, and the outermost dots of each colour: at most 68,000 for each. A box keeps about 3,000
 * points. Panels divide the columns and cells among them.
 */
@NullMarked
package io.dstream.sinks.chart.internal.plot;

import org.jspecify.annotations.NullMarked;
