/** What the steps that learn from their rows share. */
@NullMarked
package io.dstream.transforms.internal.operator.learn;

import org.jspecify.annotations.NullMarked;
