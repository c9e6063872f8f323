/** Joins by equal keys. */
@NullMarked
package io.dstream.transforms.internal.operator.join;

import org.jspecify.annotations.NullMarked;
