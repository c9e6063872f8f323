/** The steps that read and write, and the formats and options by which any step names a table. */
@NullMarked
package io.dstream.cli.files;

import org.jspecify.annotations.NullMarked;
