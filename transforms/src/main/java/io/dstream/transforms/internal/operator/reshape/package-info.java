/** Steps that change the shape of a table. */
@NullMarked
package io.dstream.transforms.internal.operator.reshape;

import org.jspecify.annotations.NullMarked;
