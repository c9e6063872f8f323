/** Inputs that can be read again and again, and what the text formats share to read them: options, errors and the block reader. */
@NullMarked
package io.dstream.sources.internal.io;

import org.jspecify.annotations.NullMarked;
