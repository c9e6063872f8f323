/** Turns values into the cells of a sheet. */
@NullMarked
package io.dstream.sinks.xlsx.internal;

import org.jspecify.annotations.NullMarked;
