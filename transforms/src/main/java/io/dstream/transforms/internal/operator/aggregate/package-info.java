/** Steps that find the rows with equal keys. */
@NullMarked
package io.dstream.transforms.internal.operator.aggregate;

import org.jspecify.annotations.NullMarked;
