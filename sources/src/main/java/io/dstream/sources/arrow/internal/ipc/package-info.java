/** Reads the messages of Arrow's IPC file and stream formats. */
@NullMarked
package io.dstream.sources.arrow.internal.ipc;

import org.jspecify.annotations.NullMarked;
