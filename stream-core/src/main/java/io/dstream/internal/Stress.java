package io.dstream.internal;

import io.dstream.Settings;
import java.util.Set;

/** A way to make small tables take the paths of huge ones, for tests. None changes a result. */
public enum Stress {
    /** Steps that can spill do so after a row or two. */
    FORCED_SPILL,

    /** Short chunks are not joined, and work is divided as finely as it can be. */
    TINY_MORSELS,
    /** Nearly all keys collide in hash tables. */
    DEGENERATE_HASH;

    /** Returns settings that are under some stresses, and no others. */
    public static Settings apply(Settings settings, Set<Stress> stresses) {
        return PackageAccess.get().withStresses(settings, Set.copyOf(stresses));
    }

    public boolean isOn(Settings settings) {
        return PackageAccess.get().stresses(settings).contains(this);
    }
}
