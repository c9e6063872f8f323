/** How a frame holds its rows: in pages, with each value at the width of its type. */
@NullMarked
package io.dstream.internal.frame;

import org.jspecify.annotations.NullMarked;
