/**
 * Pairs the rows of two tables, by position, by key or as multisets.
 *
 * <p>By key, both sides are sorted and merged at the same ranges, and the lanes drop equal pairs. Nearness is not
 * transitive, so rows under a tolerance are paired by a maximum matching, one cluster at a time. Pairing by position
 * runs on the caller's thread, because a gap moves all later pairs.
 */
@NullMarked
package io.dstream.transforms.internal.operator.compare.align;

import org.jspecify.annotations.NullMarked;
