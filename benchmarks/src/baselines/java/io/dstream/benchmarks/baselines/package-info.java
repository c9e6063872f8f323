/** The segment-diff job in other JVM libraries. Each takes FILE and SHAPE, and is told the dialect and the types. */
@NullMarked
package io.dstream.benchmarks.baselines;

import org.jspecify.annotations.NullMarked;
