/**
 * Reads and writes a path in the format that its name gives, as the command does. Start at {@link
 * io.dstream.formats.Formats}.
 */
@NullMarked
package io.dstream.formats;

import org.jspecify.annotations.NullMarked;
