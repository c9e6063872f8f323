/** A runnable program for each kind of user. Their input is a file like {@code samples/data/trips.csv}. */
@NullMarked
package io.dstream.samples;

import org.jspecify.annotations.NullMarked;
