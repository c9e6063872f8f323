/** Reads JSON Lines. Start at {@link io.dstream.sources.jsonl.Jsonl}. */
@NullMarked
package io.dstream.sources.jsonl;

import org.jspecify.annotations.NullMarked;
