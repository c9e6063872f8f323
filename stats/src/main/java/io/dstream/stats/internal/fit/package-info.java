/** What the models share: their covariates, Newton's method, and the stage that gives a fit as a table. */
@NullMarked
package io.dstream.stats.internal.fit;

import org.jspecify.annotations.NullMarked;
