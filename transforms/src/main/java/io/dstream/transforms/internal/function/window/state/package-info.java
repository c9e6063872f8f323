/** What a window function is made of: its arguments as words, and its state for each of many groups. */
@NullMarked
package io.dstream.transforms.internal.function.window.state;

import org.jspecify.annotations.NullMarked;
