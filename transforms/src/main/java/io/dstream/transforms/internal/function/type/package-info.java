/** Checks the types of arguments, and coerces, casts and compares their values. */
@NullMarked
package io.dstream.transforms.internal.function.type;

import org.jspecify.annotations.NullMarked;
