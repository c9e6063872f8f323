/** Parses a sheet, finds its header and types, and scans it. */
@NullMarked
package io.dstream.sources.xlsx.internal;

import org.jspecify.annotations.NullMarked;
