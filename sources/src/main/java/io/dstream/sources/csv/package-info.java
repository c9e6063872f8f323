/** The CSV reader. Start at {@link io.dstream.sources.csv.Csv}. */
@NullMarked
package io.dstream.sources.csv;

import org.jspecify.annotations.NullMarked;
