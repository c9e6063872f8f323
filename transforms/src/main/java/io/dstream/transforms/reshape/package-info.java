/**
 * {@code Pivot}, {@code Resampling} and {@code Sample}, the options of the steps that reshape a table or draw from it.
 */
@NullMarked
package io.dstream.transforms.reshape;

import org.jspecify.annotations.NullMarked;
