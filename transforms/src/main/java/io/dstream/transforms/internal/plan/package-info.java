/** Fits the steps of a pipeline to its source, and works out what each needs. */
@NullMarked
package io.dstream.transforms.internal.plan;

import org.jspecify.annotations.NullMarked;
