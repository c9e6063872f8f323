package io.dstream;

/** A way to make small tables take the paths of huge ones, for tests. None changes a result. */
public enum Stress {
    /** Steps that can spill do so after a row or two. */
    FORCED_SPILL,

    /** Nearly all keys collide in hash tables. */
    DEGENERATE_HASH
}
