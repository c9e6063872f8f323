/** How a frame holds its rows: in pages, with each value in as few bytes as those around it allow. */
@NullMarked
package io.dstream.internal.frame;

import org.jspecify.annotations.NullMarked;
