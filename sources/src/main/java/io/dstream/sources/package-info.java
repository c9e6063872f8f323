/**
 * What the readers of all formats share: {@link io.dstream.sources.Glob} and {@link io.dstream.sources.Globs} find files,
 * and {@link io.dstream.sources.Compression} names the ways that text may be compressed.
 */
@NullMarked
package io.dstream.sources;

import org.jspecify.annotations.NullMarked;
