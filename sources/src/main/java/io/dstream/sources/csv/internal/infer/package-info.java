/** Gathers evidence from the cells of each column, and chooses its type. */
@NullMarked
package io.dstream.sources.csv.internal.infer;

import org.jspecify.annotations.NullMarked;
