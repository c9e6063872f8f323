/** Reads Excel workbooks. */
@NullMarked
package io.dstream.sources.xlsx;

import org.jspecify.annotations.NullMarked;
