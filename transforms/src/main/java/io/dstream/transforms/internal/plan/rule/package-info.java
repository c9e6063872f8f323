/** The rewrites of a plan. None changes a row, the order of the rows, an error or the row number in it. */
@NullMarked
package io.dstream.transforms.internal.plan.rule;

import org.jspecify.annotations.NullMarked;
