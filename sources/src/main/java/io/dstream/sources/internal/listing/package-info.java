/**
 * Finds the data files that a glob or a folder stands for.
 *
 * <p>A glob is an automaton whose states are all followed at once, so nothing backtracks, and a folder that leaves no
 * state alive is not opened. Each state is tried once in each real folder, which ends loops of links.
 */
@NullMarked
package io.dstream.sources.internal.listing;

import org.jspecify.annotations.NullMarked;
