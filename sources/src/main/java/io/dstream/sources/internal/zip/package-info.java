/** Reads the files in zip archives. */
@NullMarked
package io.dstream.sources.internal.zip;

import org.jspecify.annotations.NullMarked;
