/** Rows that are kept as they are read, so that reading them again runs no user code again. */
@NullMarked
package io.dstream.internal.replay;

import org.jspecify.annotations.NullMarked;
