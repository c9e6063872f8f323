/** Checks and writes the columns of a Bcols folder. */
@NullMarked
package io.dstream.sinks.bcols.internal;

import org.jspecify.annotations.NullMarked;
