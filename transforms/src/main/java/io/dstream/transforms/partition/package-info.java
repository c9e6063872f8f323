/** {@code Partitions}, a table split by key into a map of tables. */
@NullMarked
package io.dstream.transforms.partition;

import org.jspecify.annotations.NullMarked;
