/**
 * {@code Over} says which rows {@code Pipeline.window} covers, and {@code Fill} how {@code Pipeline.fillNA} fills.
 *
 * @serial exclude
 */
@NullMarked
package io.dstream.transforms.window;

import org.jspecify.annotations.NullMarked;
