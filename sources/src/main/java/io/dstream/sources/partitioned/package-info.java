/** Reads folders of {@code COL=value} folders, and defines their names. */
@NullMarked
package io.dstream.sources.partitioned;

import org.jspecify.annotations.NullMarked;
