/**
 * Joins by equal keys.
 *
 * <p>For users: {@code JoinOn}. The other public types are internal.
 */
@NullMarked
package io.dstream.transforms.join;

import org.jspecify.annotations.NullMarked;
