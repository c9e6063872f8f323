/** Writes Apache Arrow: IPC files and streams, and a source as Arrow's own reader. */
@NullMarked
package io.dstream.sinks.arrow;

import org.jspecify.annotations.NullMarked;
