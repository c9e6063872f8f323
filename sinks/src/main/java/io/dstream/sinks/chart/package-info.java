/** Charts of tables of any size, as SVG or PNG. See {@link io.dstream.sinks.chart.Chart}. */
@NullMarked
package io.dstream.sinks.chart;

import org.jspecify.annotations.NullMarked;
