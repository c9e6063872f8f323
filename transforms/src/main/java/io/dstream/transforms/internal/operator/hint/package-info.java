/** What the plan and the operators tell each other, so that neither needs the other's code. */
@NullMarked
package io.dstream.transforms.internal.operator.hint;

import org.jspecify.annotations.NullMarked;
