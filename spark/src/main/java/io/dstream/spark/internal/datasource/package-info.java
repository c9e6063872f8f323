/** Reads and writes saved files as Spark's format {@code dstream}. */
@NullMarked
package io.dstream.spark.internal.datasource;

import org.jspecify.annotations.NullMarked;
