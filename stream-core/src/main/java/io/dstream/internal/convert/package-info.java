/** Converts between columns and text, a value at a time. */
@NullMarked
package io.dstream.internal.convert;

import org.jspecify.annotations.NullMarked;
