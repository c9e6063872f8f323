/** The {@code dstream} command: it cuts a line into steps, each a class that passes its arguments to the library. */
@NullMarked
package io.dstream.cli;

import org.jspecify.annotations.NullMarked;
