/** Reads several files that hold their own types as one table, though their columns differ. */
@NullMarked
package io.dstream.sources.internal.union;

import org.jspecify.annotations.NullMarked;
