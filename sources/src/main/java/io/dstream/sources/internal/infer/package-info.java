/** How both CSV and JSON Lines infer types. */
@NullMarked
package io.dstream.sources.internal.infer;

import org.jspecify.annotations.NullMarked;
