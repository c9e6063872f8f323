/**
 * Sorting, and what other steps need to bring rows together and put them back.
 *
 * <p>Internal: its public types serve other packages, and may change.
 */
@NullMarked
package io.dstream.transforms.order;

import org.jspecify.annotations.NullMarked;
