/**
 * {@link io.dstream.spark.OnSpark} runs steps over a Spark Dataset, and {@link io.dstream.spark.SparkSource} reads one
 * as a source. Spark reads and writes {@code .dstream} files as the format {@code dstream}.
 */
@NullMarked
package io.dstream.spark;

import org.jspecify.annotations.NullMarked;
