/** Reads JSON Lines. */
@NullMarked
package io.dstream.sources.jsonl;

import org.jspecify.annotations.NullMarked;
