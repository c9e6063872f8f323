/** Models that are fitted to a stream in fixed memory. */
@NullMarked
package io.dstream.stats.model;

import org.jspecify.annotations.NullMarked;
