/** Where the bytes of a sink go. */
@NullMarked
package io.dstream.sinks.internal.io;

import org.jspecify.annotations.NullMarked;
