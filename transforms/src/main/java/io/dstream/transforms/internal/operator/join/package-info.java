/**
 * Joins by equal keys.
 *
 * <p>If the left side proves far larger than it seemed, the join stops holding it and streams the rest. Keys that do
 * not fit an {@code IntegerSet} filter the other scan through a Bloom filter. A spilled partition that is still too
 * large is divided again, unless it has a single key ({@code HotKeyJoin}, {@code BlockJoin}). A join with a condition
 * but no key gives all rows one constant key.
 */
@NullMarked
package io.dstream.transforms.internal.operator.join;

import org.jspecify.annotations.NullMarked;
