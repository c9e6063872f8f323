/**
 * {@code Segments}, which says where segments start.
 *
 * @serial exclude
 */
@NullMarked
package io.dstream.transforms.segment;

import org.jspecify.annotations.NullMarked;
