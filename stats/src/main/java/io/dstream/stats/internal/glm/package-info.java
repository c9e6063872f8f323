/** Generalized linear models. */
@NullMarked
package io.dstream.stats.internal.glm;

import org.jspecify.annotations.NullMarked;
