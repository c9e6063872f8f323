/**
 * Turns a pipeline into a tree, has that rewritten, and opens, prints and profiles it.
 *
 * <p>The other table of a join, a stack or a glue is a child node, which its step scans as a {@code Subplan}.
 * Neighbouring steps on columns are merged as they are fitted, because a pipeline may have thousands of them.
 *
 * <p>User code must see each row once, but recording all of it would copy every stream to disk. So only a table that
 * runs user code and has several readers, or a survey, becomes {@code KeptRows}, and a step that merely resets its
 * input gets a recording of the columns that it needs. A comparison or a user's step names its tables only while it is
 * planned, so the tree is planned again if those turn out to share user code.
 */
@NullMarked
package io.dstream.transforms.internal.plan;

import org.jspecify.annotations.NullMarked;
