/** The ways in which a cell may spell a number, a date or a null. */
@NullMarked
package io.dstream.sources.csv.internal.value;

import org.jspecify.annotations.NullMarked;
