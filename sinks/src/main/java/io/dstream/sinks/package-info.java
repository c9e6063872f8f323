/** What the writers of all formats share. */
@NullMarked
package io.dstream.sinks;

import org.jspecify.annotations.NullMarked;
