/**
 * The two languages of date patterns, and the names of time zones.
 *
 * <p>Times count microseconds unless their source has more digits, because nanoseconds cannot reach the year 9999.
 */
@NullMarked
package io.dstream.internal.time;

import org.jspecify.annotations.NullMarked;
