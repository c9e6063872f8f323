/** How CSV and JSON Lines guess types, check the guess and remember it, and the rules that they share. */
@NullMarked
package io.dstream.sources.internal.infer;

import org.jspecify.annotations.NullMarked;
