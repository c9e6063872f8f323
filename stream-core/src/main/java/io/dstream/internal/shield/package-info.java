/**
 * Keeps the interrupt of one run from closing what it shares with others.
 *
 * <p>An interrupt closes a {@code FileChannel}, so each scan opens its own {@code RandomBytes}, and a {@code TempFile}
 * that runs share keeps a second handle. A user's channel and a zip file cannot be opened again, so they are read on a
 * thread that nobody can interrupt.
 */
@NullMarked
package io.dstream.internal.shield;

import org.jspecify.annotations.NullMarked;
