/** What the sinks that add rows to an existing table share. */
@NullMarked
package io.dstream.sinks.internal.append;

import org.jspecify.annotations.NullMarked;
