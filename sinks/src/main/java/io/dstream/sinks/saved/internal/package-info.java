/** Writes a saved file, or appends to one. */
@NullMarked
package io.dstream.sinks.saved.internal;

import org.jspecify.annotations.NullMarked;
