/**
 * Encodes keys as a few longs, and finds them in a hash table. A chunk with few keys is first numbered by {@link
 * io.dstream.internal.hash.FewKeys}, so that only the first row with each is encoded.
 *
 * <p>Look-ups run in short loops over a few hundred rows, so that their cache misses overlap. The hash has a random
 * seed, so no file can make all keys collide. The choice of a partition has no seed, so a key has the same partition in
 * every run.
 */
@NullMarked
package io.dstream.internal.hash;

import org.jspecify.annotations.NullMarked;
