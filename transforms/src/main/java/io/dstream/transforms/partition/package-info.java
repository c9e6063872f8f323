/** Splits a table into a map of tables. */
@NullMarked
package io.dstream.transforms.partition;

import org.jspecify.annotations.NullMarked;
