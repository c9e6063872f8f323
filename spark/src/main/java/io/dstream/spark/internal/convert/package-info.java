/** Converts types, rows and batches between Spark's forms and ours. */
@NullMarked
package io.dstream.spark.internal.convert;

import org.jspecify.annotations.NullMarked;
