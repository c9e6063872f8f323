/** The passes of a Cox model over its sorted rows: likelihood, concordance, robust errors and baseline hazard. */
@NullMarked
package io.dstream.stats.internal.cox;

import org.jspecify.annotations.NullMarked;
