/** Steps that change the shape of a table, or take a part of it by chance or by what is missing. */
@NullMarked
package io.dstream.transforms.reshape;

import org.jspecify.annotations.NullMarked;
