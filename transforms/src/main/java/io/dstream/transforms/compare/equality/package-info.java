/**
 * When two values, or two names, are equal, and how far apart they are.
 *
 * <p>Internal: its public types serve other packages, and may change.
 */
@NullMarked
package io.dstream.transforms.compare.equality;

import org.jspecify.annotations.NullMarked;
