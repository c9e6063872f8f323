/** Reads Apache Arrow: IPC files and streams, and Arrow's own readers. */
@NullMarked
package io.dstream.sources.arrow;

import org.jspecify.annotations.NullMarked;
