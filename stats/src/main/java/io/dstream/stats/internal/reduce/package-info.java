/** Principal components, and the reductions that follow a response. */
@NullMarked
package io.dstream.stats.internal.reduce;

import org.jspecify.annotations.NullMarked;
