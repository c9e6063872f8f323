/** Compares two tables and says how they differ. Start from {@code EqualReport}. */
@NullMarked
package io.dstream.transforms.compare;

import org.jspecify.annotations.NullMarked;
