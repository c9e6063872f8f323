/** Columns as bytes, and the file of checked blocks that holds them. See docs/dstream-format.md. */
@NullMarked
package io.dstream.internal.codec;

import org.jspecify.annotations.NullMarked;
