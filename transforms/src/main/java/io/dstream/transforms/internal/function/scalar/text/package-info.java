/** The functions of text, which work on its UTF-8, and regular expressions. */
@NullMarked
package io.dstream.transforms.internal.function.scalar.text;

import org.jspecify.annotations.NullMarked;
