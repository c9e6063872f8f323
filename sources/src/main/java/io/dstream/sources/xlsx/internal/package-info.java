/**
 * Parses a sheet, finds its header and types, and scans it.
 *
 * <p>Sheets are read with the JDK's StAX, because the reader of fastexcel keeps all shared strings in the heap and
 * takes the error of a formula for text.
 */
@NullMarked
package io.dstream.sources.xlsx.internal;

import org.jspecify.annotations.NullMarked;
