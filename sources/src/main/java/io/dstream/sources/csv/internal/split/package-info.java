/**
 * The syntax of CSV: finds the records and fields in a buffer.
 *
 * <p>A block must start where a record does, and counting quotes fails on {@code 3" pipe}. But after a lone quote that
 * follows ordinary text, the parser is outside quotes whatever came before. So the search for the end of a block looks
 * back for the last such quote, and follows the quotes only from there. That is exact, and works on pipes and
 * compressed files.
 *
 * <p>Within a block, each byte has a bit in three sets: separators, line ends and quotes. A running parity of the
 * quotes hides what lies inside them, so quoted files take the same loops as plain ones. The hot loops know only
 * regular records and plain values, and hand anything else to {@code RecordScanner} and the other careful code that
 * defines the rules.
 */
@NullMarked
package io.dstream.sources.csv.internal.split;

import org.jspecify.annotations.NullMarked;
