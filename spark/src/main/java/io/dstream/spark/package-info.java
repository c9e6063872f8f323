/** Steps over a Spark Dataset, a Dataset as a source, and {@code .dstream} files as a Spark format. */
@NullMarked
package io.dstream.spark;

import org.jspecify.annotations.NullMarked;
