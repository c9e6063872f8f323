/** The logical plan: a tree of steps that are fitted to their inputs, with what each guarantees and what it can observe. */
@NullMarked
package io.dstream.transforms.internal.plan.tree;

import org.jspecify.annotations.NullMarked;
