/** {@code JoinOn}, which says how two tables are joined by equal keys. */
@NullMarked
package io.dstream.transforms.join;

import org.jspecify.annotations.NullMarked;
