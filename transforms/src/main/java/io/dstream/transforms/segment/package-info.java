/** {@code Segments}, which says where segments start. */
@NullMarked
package io.dstream.transforms.segment;

import org.jspecify.annotations.NullMarked;
