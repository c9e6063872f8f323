/**
 * Turns values into the cells of a sheet.
 *
 * <p>fastexcel drops the characters that XML lacks, so they are escaped first.
 */
@NullMarked
package io.dstream.sinks.xlsx.internal;

import org.jspecify.annotations.NullMarked;
