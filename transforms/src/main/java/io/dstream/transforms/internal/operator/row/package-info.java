/** Steps that choose, compute or keep columns and rows in one pass. */
@NullMarked
package io.dstream.transforms.internal.operator.row;

import org.jspecify.annotations.NullMarked;
