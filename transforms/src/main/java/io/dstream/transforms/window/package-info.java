/** Gives each row something of the other rows of its group: windows, and values for those that are missing. */
@NullMarked
package io.dstream.transforms.window;

import org.jspecify.annotations.NullMarked;
