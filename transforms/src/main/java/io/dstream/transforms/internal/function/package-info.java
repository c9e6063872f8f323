/**
 * The registry of functions, which has the signature, the help and the binding of each.
 *
 * <p>{@code bind} looks up the calls of an expression here, and makes a tree of {@code expr}. Its arguments are checked
 * in {@code type}, and its loops are in {@code scalar}, {@code aggregate} and, for moving frames, {@code window}.
 */
@NullMarked
package io.dstream.transforms.internal.function;

import org.jspecify.annotations.NullMarked;
