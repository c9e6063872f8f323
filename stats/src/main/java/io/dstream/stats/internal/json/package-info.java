/** Versioned JSON documents, in which encoders and models are saved. */
@NullMarked
package io.dstream.stats.internal.json;

import org.jspecify.annotations.NullMarked;
