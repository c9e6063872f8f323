/** Makes an output whole or absent, by drafting it in a hidden folder and renaming it. */
@NullMarked
package io.dstream.sources.internal.staging;

import org.jspecify.annotations.NullMarked;
