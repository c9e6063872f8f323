/** Steps that find the rows with equal keys. */
@NullMarked
package io.dstream.transforms.group;

import org.jspecify.annotations.NullMarked;
