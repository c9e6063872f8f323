/** Keeps the interrupt of one run from closing what it shares with others. */
@NullMarked
package io.dstream.internal.shield;

import org.jspecify.annotations.NullMarked;
