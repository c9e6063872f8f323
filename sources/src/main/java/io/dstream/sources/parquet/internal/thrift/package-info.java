/** Reads the structures that a file has many of. The library's classes are slow to start on, and build all that is in them. */
@NullMarked
package io.dstream.sources.parquet.internal.thrift;

import org.jspecify.annotations.NullMarked;
