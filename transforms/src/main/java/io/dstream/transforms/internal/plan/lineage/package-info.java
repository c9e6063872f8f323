/**
 * Which columns depend on what a step has learnt, and by which steps.
 *
 * <p>A step whose effect on a learnt column is unknown is recorded as unrepeatable.
 */
@NullMarked
package io.dstream.transforms.internal.plan.lineage;

import org.jspecify.annotations.NullMarked;
