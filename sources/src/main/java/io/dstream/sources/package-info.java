/** What all formats share: files, pipes, compression and globs. */
@NullMarked
package io.dstream.sources;

import org.jspecify.annotations.NullMarked;
