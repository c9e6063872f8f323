/** Pipelines and their steps. */
@NullMarked
package io.dstream.transforms;

import org.jspecify.annotations.NullMarked;
