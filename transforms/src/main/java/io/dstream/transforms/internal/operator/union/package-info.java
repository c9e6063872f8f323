/** Puts other tables below or beside the input. */
@NullMarked
package io.dstream.transforms.internal.operator.union;

import org.jspecify.annotations.NullMarked;
