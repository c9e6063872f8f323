/** A job to give to {@code spark-submit}. */
@NullMarked
package io.dstream.spark.sample;

import org.jspecify.annotations.NullMarked;
