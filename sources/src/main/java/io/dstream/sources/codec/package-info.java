/** What the readers and writers of compressed data share. Nothing here is meant for users. */
@NullMarked
package io.dstream.sources.codec;

import org.jspecify.annotations.NullMarked;
