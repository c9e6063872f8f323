/** Sorting, and what other steps need to bring rows together and put them back. */
@NullMarked
package io.dstream.transforms.internal.operator.sort;

import org.jspecify.annotations.NullMarked;
