/**
 * Steps that change the shape of a table, or take a part of it by chance or by what is missing.
 *
 * <p>For users: {@code Pivot}, {@code Resampling} and {@code Sample}. The other public types are internal.
 */
@NullMarked
package io.dstream.transforms.reshape;

import org.jspecify.annotations.NullMarked;
