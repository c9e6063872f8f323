/**
 * Draws a figure as SVG or PNG.
 *
 * <p>No chart library is used, because those turn labels into outlines or read them as TeX.
 */
@NullMarked
package io.dstream.sinks.chart.internal.render;

import org.jspecify.annotations.NullMarked;
