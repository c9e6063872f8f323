/** Reduces a scan to the figure that a chart shows. */
@NullMarked
package io.dstream.sinks.chart.internal.plot;

import org.jspecify.annotations.NullMarked;
