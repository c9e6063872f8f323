/** Arrays in Arrow's layout, and the decoders that copy them into columns. */
@NullMarked
package io.dstream.sources.arrow.internal.decode;

import org.jspecify.annotations.NullMarked;
