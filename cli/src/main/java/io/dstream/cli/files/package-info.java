/** The steps that read and write, and the options by which any step names a table. */
@NullMarked
package io.dstream.cli.files;

import org.jspecify.annotations.NullMarked;
