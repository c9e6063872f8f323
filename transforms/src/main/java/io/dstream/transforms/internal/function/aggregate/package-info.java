/** The accumulators, which compute an aggregate for many groups at once. */
@NullMarked
package io.dstream.transforms.internal.function.aggregate;

import org.jspecify.annotations.NullMarked;
