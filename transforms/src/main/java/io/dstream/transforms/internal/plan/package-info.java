/** Turns a pipeline into a tree, has that rewritten, and opens, prints and profiles it. */
@NullMarked
package io.dstream.transforms.internal.plan;

import org.jspecify.annotations.NullMarked;
