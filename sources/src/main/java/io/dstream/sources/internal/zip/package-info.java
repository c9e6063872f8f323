/**
 * Reads the files in zip archives.
 *
 * <p>commons-compress reads the directory of an archive, but does not verify the checksums of its files.
 */
@NullMarked
package io.dstream.sources.internal.zip;

import org.jspecify.annotations.NullMarked;
