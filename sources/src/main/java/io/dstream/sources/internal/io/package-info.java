/** Inputs that can be read again and again: files, pipes and bytes, plain or compressed. */
@NullMarked
package io.dstream.sources.internal.io;

import org.jspecify.annotations.NullMarked;
