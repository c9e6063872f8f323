/** One pass over two tables, which counts how they differ. */
@NullMarked
package io.dstream.transforms.internal.operator.compare;

import org.jspecify.annotations.NullMarked;
