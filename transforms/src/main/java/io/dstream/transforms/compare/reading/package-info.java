/**
 * How the two sides of a comparison are read alike.
 *
 * <p>Internal: its public types serve other packages, and may change.
 */
@NullMarked
package io.dstream.transforms.compare.reading;

import org.jspecify.annotations.NullMarked;
