/**
 * The external sort.
 *
 * <p>Lanes turn rows into records, a turn lays those into pages, and the lane that fills a page sorts it by radix.
 * Records are laid out by row, because a sort moves whole rows, and are not compressed, because they are read back only
 * once. A finished sort spills whatever it cannot keep without the reserve for sorts that are still receiving rows.
 *
 * <p>Samples of each sorted run cut the merge into ranges of about equal size. Ties are ordered by run and position, so
 * even one very common key can be cut, and the sort stays stable. Samples are chosen by their place in the input, so
 * the chunks that come out do not depend on when the sort spilled.
 */
@NullMarked
package io.dstream.internal.sort;

import org.jspecify.annotations.NullMarked;
