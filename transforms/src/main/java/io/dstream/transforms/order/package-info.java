/** Sorting, and what other steps need to bring rows together and put them back. */
@NullMarked
package io.dstream.transforms.order;

import org.jspecify.annotations.NullMarked;
