/** Encodes chunks as record batches, and writes them as IPC messages. */
@NullMarked
package io.dstream.sinks.arrow.internal;

import org.jspecify.annotations.NullMarked;
