/**
 * Steps that find the rows with equal keys.
 *
 * <p>Internal: its public types serve other packages, and may change.
 */
@NullMarked
package io.dstream.transforms.group;

import org.jspecify.annotations.NullMarked;
