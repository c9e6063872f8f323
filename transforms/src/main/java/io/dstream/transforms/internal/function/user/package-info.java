/** Calls of the functions and aggregates that users write. */
@NullMarked
package io.dstream.transforms.internal.function.user;

import org.jspecify.annotations.NullMarked;
