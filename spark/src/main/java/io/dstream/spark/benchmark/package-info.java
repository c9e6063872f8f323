/** The steps beside Spark's own window functions. */
@NullMarked
package io.dstream.spark.benchmark;

import org.jspecify.annotations.NullMarked;
