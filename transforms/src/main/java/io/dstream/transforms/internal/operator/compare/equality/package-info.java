/** When two values, or two names, are equal, and how far apart they are. */
@NullMarked
package io.dstream.transforms.internal.operator.compare.equality;

import org.jspecify.annotations.NullMarked;
