/**
 * Generalized linear models.
 *
 * <p>A large fit starts from a sample of blocks. When the cross products prove ill-conditioned, their Cholesky factor
 * becomes a nearly orthogonal basis for later passes. Convergence is judged by how far a step moves the linear
 * predictor, which also exposes separation. Steps use the observed information, and standard errors the expected one.
 * With groups, the workers solve several fits of one block each at once, with all their passes in the processor's
 * cache.
 */
@NullMarked
package io.dstream.stats.internal.glm;

import org.jspecify.annotations.NullMarked;
