/** The CSV writer. Start at {@link io.dstream.sinks.csv.CsvSink}. */
@NullMarked
package io.dstream.sinks.csv;

import org.jspecify.annotations.NullMarked;
