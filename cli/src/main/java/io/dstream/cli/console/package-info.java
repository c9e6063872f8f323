/** The streams of a run: results, notices and progress, safe for a terminal. */
@NullMarked
package io.dstream.cli.console;

import org.jspecify.annotations.NullMarked;
