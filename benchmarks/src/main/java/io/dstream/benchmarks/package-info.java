/**  */
@NullMarked
package io.dstream.benchmarks;

import org.jspecify.annotations.NullMarked;
