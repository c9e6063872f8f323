/** The two languages of date patterns, and the names of time zones. Internal. */
@NullMarked
package io.dstream.time;

import org.jspecify.annotations.NullMarked;
