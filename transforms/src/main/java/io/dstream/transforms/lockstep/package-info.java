/**
 * Walks several streams side by side, a key at a time.
 *
 * <p>For users: {@code Join}.
 */
@NullMarked
package io.dstream.transforms.lockstep;

import org.jspecify.annotations.NullMarked;
