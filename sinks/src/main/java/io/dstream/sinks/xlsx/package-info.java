/** Writes Excel workbooks. */
@NullMarked
package io.dstream.sinks.xlsx;

import org.jspecify.annotations.NullMarked;
