/** What the sinks that add rows to an existing table share. None of it is meant for users. */
@NullMarked
package io.dstream.sinks.append;

import org.jspecify.annotations.NullMarked;
