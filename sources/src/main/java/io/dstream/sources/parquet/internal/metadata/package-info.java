/** The file, its footer's structures and its schema tree, and the types that they stand for. */
@NullMarked
package io.dstream.sources.parquet.internal.metadata;

import org.jspecify.annotations.NullMarked;
