/**
 * Scans record batches from any input, among them a user's readers.
 *
 * <p>A morsel is a slice of a batch, whose columns were decompressed in parallel. Lanes share the dictionaries, which
 * change only when no batch is in use.
 */
@NullMarked
package io.dstream.sources.arrow.internal.scan;

import org.jspecify.annotations.NullMarked;
