/**
 * Numbers, times and names to and from text. The parsers and printers work on ASCII bytes, without allocating.
 *
 * <p>fastdoubleparser accepts {@code 14D} and {@code 0x1p3}, so the syntax of a float is checked before that library
 * sees it.
 */
@NullMarked
package io.dstream.internal.text;

import org.jspecify.annotations.NullMarked;
