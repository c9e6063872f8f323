/** Principal component analysis. */
@NullMarked
package io.dstream.stats.internal.pca;

import org.jspecify.annotations.NullMarked;
