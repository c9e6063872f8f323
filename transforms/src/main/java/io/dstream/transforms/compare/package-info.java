/**
 * Compares two tables and says how they differ.
 *
 * <p>For users: every public type, starting from {@code EqualReport}.
 */
@NullMarked
package io.dstream.transforms.compare;

import org.jspecify.annotations.NullMarked;
