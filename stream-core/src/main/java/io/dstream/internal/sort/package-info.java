/** The external sort. */
@NullMarked
package io.dstream.internal.sort;

import org.jspecify.annotations.NullMarked;
