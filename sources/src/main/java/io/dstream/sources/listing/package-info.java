/** Finds the data files that a glob or a folder stands for. Users need only {@code Glob} and {@code Globs}, one package up. */
@NullMarked
package io.dstream.sources.listing;

import org.jspecify.annotations.NullMarked;
