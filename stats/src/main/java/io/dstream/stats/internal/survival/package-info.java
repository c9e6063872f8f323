/** Cox's proportional hazards model, and Kaplan-Meier curves. */
@NullMarked
package io.dstream.stats.internal.survival;

import org.jspecify.annotations.NullMarked;
