/** Encodes keys as a few longs, and finds them in a hash table. */
@NullMarked
package io.dstream.internal.hash;

import org.jspecify.annotations.NullMarked;
