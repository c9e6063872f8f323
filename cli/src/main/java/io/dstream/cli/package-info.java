/** The {@code dstream} command: a class for each step, which passes its arguments to the library. */
@NullMarked
package io.dstream.cli;

import org.jspecify.annotations.NullMarked;
