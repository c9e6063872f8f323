/** Finds the data files that a glob or a folder stands for. */
@NullMarked
package io.dstream.sources.internal.listing;

import org.jspecify.annotations.NullMarked;
