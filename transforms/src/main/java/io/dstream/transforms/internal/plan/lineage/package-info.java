/** Which columns depend on what a step has learnt, and by which steps. */
@NullMarked
package io.dstream.transforms.internal.plan.lineage;

import org.jspecify.annotations.NullMarked;
