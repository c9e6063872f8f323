/** Samples the start of each file, and describes the file by the layout that fits it best. */
@NullMarked
package io.dstream.sources.csv.internal.sniff;

import org.jspecify.annotations.NullMarked;
