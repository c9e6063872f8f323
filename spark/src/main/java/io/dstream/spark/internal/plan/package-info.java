/** Checks that steps can run on the partitions of a Dataset, and runs them there. */
@NullMarked
package io.dstream.spark.internal.plan;

import org.jspecify.annotations.NullMarked;
