/**
 * Splits a table into a map of tables.
 *
 * <p>For users: {@code Partitions}.
 */
@NullMarked
package io.dstream.transforms.partition;

import org.jspecify.annotations.NullMarked;
