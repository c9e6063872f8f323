/** Writes JSON Lines. */
@NullMarked
package io.dstream.sinks.jsonl;

import org.jspecify.annotations.NullMarked;
