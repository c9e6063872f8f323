/**
 * What the steps of all families are built from. Each family has a package below this one.
 *
 * <p>A class that ends in Step says what to do, one that ends in Stage is that fitted to its input, and one that ends in
 * Operator is the stream that does it.
 */
@NullMarked
package io.dstream.transforms.internal.operator;

import org.jspecify.annotations.NullMarked;
