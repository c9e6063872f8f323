/** Surveys and scans JSON Lines. */
@NullMarked
package io.dstream.sources.jsonl.internal;

import org.jspecify.annotations.NullMarked;
