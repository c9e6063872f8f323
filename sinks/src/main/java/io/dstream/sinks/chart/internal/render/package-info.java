/** Draws a figure as SVG or PNG. */
@NullMarked
package io.dstream.sinks.chart.internal.render;

import org.jspecify.annotations.NullMarked;
