/** Compares two tables and says how they differ. */
@NullMarked
package io.dstream.transforms.compare;

import org.jspecify.annotations.NullMarked;
