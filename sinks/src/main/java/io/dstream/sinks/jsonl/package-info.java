/** Writes JSON Lines. Start at {@link io.dstream.sinks.jsonl.JsonlSink}. */
@NullMarked
package io.dstream.sinks.jsonl;

import org.jspecify.annotations.NullMarked;
