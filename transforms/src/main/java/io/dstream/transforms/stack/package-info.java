/**
 * Appends the rows of other tables.
 *
 * <p>Internal: its public types serve other packages, and may change.
 */
@NullMarked
package io.dstream.transforms.stack;

import org.jspecify.annotations.NullMarked;
