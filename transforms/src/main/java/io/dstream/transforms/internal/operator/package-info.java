/** What the steps of all families are built from. */
@NullMarked
package io.dstream.transforms.internal.operator;

import org.jspecify.annotations.NullMarked;
