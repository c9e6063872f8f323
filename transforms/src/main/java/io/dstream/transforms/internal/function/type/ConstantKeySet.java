package io.dstream.transforms.internal.function.type;

import io.dstream.transforms.internal.function.expr.ExactNumbers;
import java.util.Arrays;

/**
 * A fixed set of longs whose look-up has no branch on the data: every key lies within a few slots of its home, and all
 * those slots are compared. For a small set, a seed is sought under which one slot is enough.
 */
final class ConstantKeySet {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** How many keys may be hashed in search of a better seed. */
    private static final int SEARCH_BUDGET = 1000;

    private final long seed;
    private final int shift;

    /** How many slots after its home a key may be. */
    private final int reach;

    /** The hashes, which differ as the keys do. A slot without one of its own repeats another. */
    private final long[] slots;

    /** A test for equality has just one key, which needs no hash. */
    private final boolean isSingle;

    private final long first;

    private ConstantKeySet(long[] keys, long seed) {
        this.seed = seed;
        this.isSingle = keys.length == 1;
        this.first = keys[0];
        this.shift = Long.numberOfLeadingZeros(4L * keys.length + 32);
        long[] hashes = new long[keys.length];
        for (int index = 0; index < keys.length; index++) {
            hashes[index] = mix(keys[index] + seed);
        }
        Arrays.sort(hashes);
        slots = new long[(1 << (Long.SIZE - shift)) + keys.length];
        Arrays.fill(slots, hashes[0]);
        int farthest = 0;
        for (int index = 0, slot = -1; index < hashes.length; index++) {
            if (index == 0 || hashes[index] != hashes[index - 1]) {
                slot = Math.max(slot + 1, home(hashes[index]));
                slots[slot] = hashes[index];
                farthest = Math.max(farthest, slot - home(hashes[index]));
            }
        }
        reach = farthest;
    }

    /** Returns the set of one or more keys, which may repeat. */
    static ConstantKeySet of(long[] keys) {
        ConstantKeySet best = new ConstantKeySet(keys, 0);
        for (long seed = 1; best.reach > 0 && seed * keys.length < SEARCH_BUDGET; seed++) {
            ConstantKeySet next = new ConstantKeySet(keys, seed);
            best = next.reach < best.reach ? next : best;
        }
        return best;
    }

    /** Returns 1 for a key of the set, and 0 for any other. */
    int count(long key) {
        if (isSingle) {
            return ExactNumbers.isZero(key ^ first);
        }
        long hash = mix(key + seed);
        int home = home(hash);
        int found = ExactNumbers.isZero(slots[home] ^ hash);
        for (int slot = home + reach; slot > home; slot--) {
            found |= ExactNumbers.isZero(slots[slot] ^ hash);
        }
        return found;
    }

    /** Scatters the bits of a long, giving a different result for each. */
    static long mix(long value) {
        long product = value * MULTIPLIER;
        return (product ^ (product >>> 32)) * MULTIPLIER;
    }

    /** Rises with the hash, so that sorted hashes fill the slots from the left. */
    private int home(long hash) {
        return (int) ((hash ^ Long.MIN_VALUE) >>> shift);
    }
}
