/** Holds rows in memory or in temporary files, and reads them back. */
@NullMarked
package io.dstream.internal.spill;

import org.jspecify.annotations.NullMarked;
