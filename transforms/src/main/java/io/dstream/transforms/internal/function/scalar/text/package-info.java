/**
 * The functions of text, which work on its UTF-8, and regular expressions.
 *
 * <p>{@code matches} runs a pattern as a lazy automaton. It asks {@code java.util.regex} what each character class
 * matches, so that the two agree, and leaves look-around and back references to that library.
 */
@NullMarked
package io.dstream.transforms.internal.function.scalar.text;

import org.jspecify.annotations.NullMarked;
