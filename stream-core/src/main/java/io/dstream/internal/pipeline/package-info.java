/** Ordered parallel pipelines: workers carry numbered morsels of a source through operators. Start at {@link MorselScan}. */
@NullMarked
package io.dstream.internal.pipeline;

import org.jspecify.annotations.NullMarked;
