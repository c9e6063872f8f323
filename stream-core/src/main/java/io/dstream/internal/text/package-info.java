/** Numbers, times and names to and from text. The parsers and printers work on ASCII bytes, without allocating. */
@NullMarked
package io.dstream.internal.text;

import org.jspecify.annotations.NullMarked;
