/**
 * Calls of the functions and aggregates that users write.
 *
 * <p>A user's aggregate keeps its slots among the words of its group. An exception waits there until the group's result
 * is needed.
 */
@NullMarked
package io.dstream.transforms.internal.function.user;

import org.jspecify.annotations.NullMarked;
