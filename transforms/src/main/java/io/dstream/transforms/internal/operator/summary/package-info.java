/** Steps that need totals of the whole stream. */
@NullMarked
package io.dstream.transforms.internal.operator.summary;

import org.jspecify.annotations.NullMarked;
