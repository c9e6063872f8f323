/** Joins by equal keys. */
@NullMarked
package io.dstream.transforms.join;

import org.jspecify.annotations.NullMarked;
