/**
 * Checks the rows of a fit in its first pass, and keeps them in a temporary file for the later passes.
 *
 * <p>The cache holds raw doubles in fixed blocks, for speed. Workers sum the blocks and the caller combines them in
 * order, so results do not depend on chunks or threads.
 */
@NullMarked
package io.dstream.stats.internal.cache;

import org.jspecify.annotations.NullMarked;
