/** The steps that guard a batch job or write on the side, and must therefore see every row. */
@NullMarked
package io.dstream.transforms.internal.operator.batch;

import org.jspecify.annotations.NullMarked;
