/** Scans record batches from any input, among them a user's readers. */
@NullMarked
package io.dstream.sources.arrow.internal.scan;

import org.jspecify.annotations.NullMarked;
