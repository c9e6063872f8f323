/** The names and notes of partition folders, and the scan of their files. */
@NullMarked
package io.dstream.sources.partitioned.internal;

import org.jspecify.annotations.NullMarked;
