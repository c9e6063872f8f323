/**
 * The rewrites of a plan. None changes a row, the order of the rows, an error or the row number in it.
 *
 * <p>Only a condition that cannot fail moves, and only past nodes that cannot fail. Float keys stop it, because 0.0 and
 * -0.0 are one key but two values. The ties of a stable sort, the order of first appearance and the row numbers in
 * errors all count as observing an order. Joins are never reordered, because that would change the order of the rows.
 *
 * <p>Rules walk the tree without recursion and limit how far anything moves, because a pipeline may have thousands of
 * steps.
 */
@NullMarked
package io.dstream.transforms.internal.plan.rule;

import org.jspecify.annotations.NullMarked;
