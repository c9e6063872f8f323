/** Prints rows as JSON Lines, and writes or appends them. */
@NullMarked
package io.dstream.sinks.jsonl.internal;

import org.jspecify.annotations.NullMarked;
