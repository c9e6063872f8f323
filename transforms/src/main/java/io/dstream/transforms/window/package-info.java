/**
 * Gives each row something of the other rows of its group: windows, and values for those that are missing.
 *
 * <p>For users: {@code Over} and {@code Fill}. The other public types are internal.
 */
@NullMarked
package io.dstream.transforms.window;

import org.jspecify.annotations.NullMarked;
