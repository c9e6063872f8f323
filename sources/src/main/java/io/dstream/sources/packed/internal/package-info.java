/** Packed matrices in files and arrays, and their scan. */
@NullMarked
package io.dstream.sources.packed.internal;

import org.jspecify.annotations.NullMarked;
