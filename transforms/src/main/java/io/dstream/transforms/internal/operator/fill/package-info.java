/** Fills missing values, with one value or from the rows around them. */
@NullMarked
package io.dstream.transforms.internal.operator.fill;

import org.jspecify.annotations.NullMarked;
