/** The linear algebra of the models. */
@NullMarked
package io.dstream.stats.internal.linalg;

import org.jspecify.annotations.NullMarked;
