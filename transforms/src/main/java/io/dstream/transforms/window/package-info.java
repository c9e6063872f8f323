/** {@code Over} says which rows {@code Pipeline.window} covers, and {@code Fill} how {@code Pipeline.fillNA} fills. */
@NullMarked
package io.dstream.transforms.window;

import org.jspecify.annotations.NullMarked;
