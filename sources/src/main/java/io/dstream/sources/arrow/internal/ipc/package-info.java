/**
 * Reads the messages of Arrow's IPC file and stream formats.
 *
 * <p>Messages are read a buffer at a time, with every length checked. Arrow's own readers decompress whole batches
 * outside the heap, pad damaged ones, and refuse dictionary deltas in a file.
 */
@NullMarked
package io.dstream.sources.arrow.internal.ipc;

import org.jspecify.annotations.NullMarked;
