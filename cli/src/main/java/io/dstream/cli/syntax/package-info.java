/** What a step is on the command line, and how its options and operands are declared and read. */
@NullMarked
package io.dstream.cli.syntax;

import org.jspecify.annotations.NullMarked;
