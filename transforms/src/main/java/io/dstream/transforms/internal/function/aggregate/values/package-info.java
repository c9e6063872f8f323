/** How aggregates that need every value keep them, and select among them. */
@NullMarked
package io.dstream.transforms.internal.function.aggregate.values;

import org.jspecify.annotations.NullMarked;
