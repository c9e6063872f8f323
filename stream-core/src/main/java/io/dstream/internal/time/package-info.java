/** The two languages of date patterns, and the names of time zones. */
@NullMarked
package io.dstream.internal.time;

import org.jspecify.annotations.NullMarked;
