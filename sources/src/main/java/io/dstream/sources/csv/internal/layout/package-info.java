/**
 * Chooses how the first lines of a text file make a table: its separator, preamble, header and units.
 *
 * <p>A layout's cost adds up what it leaves unexplained: skipped lines that could be rows, text in typed columns, and
 * ragged rows. A clean file costs nothing under its first candidate, which ends the search. A ragged layout ends in an
 * error, so its cost limits how bold a guess can be.
 */
@NullMarked
package io.dstream.sources.csv.internal.layout;

import org.jspecify.annotations.NullMarked;
