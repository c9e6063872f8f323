/** Packs chunks into rows of doubles, and writes them with their description. */
@NullMarked
package io.dstream.sinks.packed.internal;

import org.jspecify.annotations.NullMarked;
