/** Binds expressions to the columns of a schema and the functions of the registry. */
@NullMarked
package io.dstream.transforms.internal.function.bind;

import org.jspecify.annotations.NullMarked;
