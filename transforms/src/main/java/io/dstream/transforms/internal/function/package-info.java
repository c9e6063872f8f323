/** The registry of functions. */
@NullMarked
package io.dstream.transforms.internal.function;

import org.jspecify.annotations.NullMarked;
