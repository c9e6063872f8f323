/** Surveys and scans CSV files, and tells the user what was assumed. */
@NullMarked
package io.dstream.sources.csv.internal.scan;

import org.jspecify.annotations.NullMarked;
