package io.dstream.internal.hash;

/**
 * The numbers of keys by their hashes, with linear probing. A search starts at an even slot, so its first two lie side by side.
 *
 * <p>It grows in place: the arrays that it would otherwise leave behind take as much fresh memory again.
 */
final class HashSlots {
    private static final int FIRST_SLOTS = 64;

    /** Up to this many slots, they are mostly left empty, which makes collisions rare. */
    private static final int SLOTS_IN_CACHE = 1 << 15;

    /** Few searches pass more slots than this. */
    private static final int USUAL_SEARCH = 6;

    private static final int MOST_SLOTS = 1 << 30;

    /** The hash of a key in the high half, and in the low half its number plus one. Empty if 0. */
    private final PagedLongArray slots = new PagedLongArray();

    private int mask;
    private int size;

    HashSlots() {
        allocate(FIRST_SLOTS);
    }

    int size() {
        return size;
    }

    /** Returns how many keys it should hold before it is {@linkplain #reserve enlarged}. */
    int capacity() {
        return capacityOf(mask + 1);
    }

    private static int capacityOf(int slotCount) {
        return slotCount <= SLOTS_IN_CACHE ? slotCount / 4 : slotCount / 8 * 5;
    }

    /** Brings the first slots for some hashes into the cache, if they are unlikely to be there. It overwrites the positions. */
    long prefetch(int[] hashes, int count, int[] positions) {
        if (mask < SLOTS_IN_CACHE) {
            return 0;
        }
        for (int index = 0; index < count; index++) {
            positions[index] = Math.min(first(hashes[index]), mask + 1 - USUAL_SEARCH);
        }
        return slots.prefetch(positions, count, USUAL_SEARCH);
    }

    /** Returns the memory that it takes, or would if it had just doubled for so many keys. */
    long bytes(int keys) {
        return Math.max(slots.bytes(0), 5L * keys * Long.BYTES);
    }

    int first(int hash) {
        return hash & mask & ~1;
    }

    int next(int slot) {
        return (slot + 1) & mask;
    }

    /** Returns the entry in a slot, which is 0 if there is none. */
    long get(int slot) {
        return slots.get(slot);
    }

    static int hashOf(long entry) {
        return (int) (entry >>> Integer.SIZE);
    }

    static int numberOf(long entry) {
        return (int) entry - 1;
    }

    /** Returns the number of a key with a hash, if one is in its first two slots, or else -1. It has no branch. */
    int guess(int hash) {
        long[] page = slots.page(first(hash));
        int at = PagedLongArray.offset(first(hash));
        return Math.max(lowHalfIfOf(hash, page[at]), lowHalfIfOf(hash, page[at + 1])) - 1;
    }

    private static int lowHalfIfOf(int hash, long entry) {
        long difference = (entry >>> Integer.SIZE) ^ Integer.toUnsignedLong(hash);
        return (int) (entry & ((difference - 1) >> 63));
    }

    /** Fills the empty slot at which the search for a key ended. */
    void put(int slot, int hash, int number) {
        slots.set(slot, (long) hash << Integer.SIZE | (number + 1));
        size++;
    }

    /** Adds a key that is not among them. */
    void add(int hash, int number) {
        put(emptySlot(hash), hash, number);
    }

    private int emptySlot(int hash) {
        int slot = first(hash);
        while (get(slot) != 0) {
            slot = next(slot);
        }
        return slot;
    }

    /** Returns all entries, and removes them. */
    long[] drain() {
        long[] entries = new long[size];
        for (int slot = 0, count = 0; count < entries.length; slot++) {
            entries[count] = get(slot);
            count += entries[count] == 0 ? 0 : 1;
        }
        startOver();
        return entries;
    }

    /** Makes room for so many keys in all. */
    void reserve(int keys) {
        int count = mask + 1;
        while (capacityOf(count) < keys && count < MOST_SLOTS) {
            count *= 2;
        }
        if (count > mask + 1) {
            grow(count);
        }
    }

    /**
     * Taken in order, each entry lands in the new slots or no later than it was, so it passes none that has yet to move. Only those
     * before the first gap are different, since they may have come round from the end.
     */
    private void grow(int count) {
        int end = mask + 1;
        long[] leading = new long[emptySlot(0)];
        for (int slot = 0; slot < leading.length; slot++) {
            leading[slot] = get(slot);
            slots.set(slot, 0);
        }
        allocate(count);
        long[] moving = new long[Math.min(end, HashedKeys.BATCH)];
        for (int from = 0; from < end; from += moving.length) {
            moveEntries(from, moving);
        }
        for (long entry : leading) {
            slots.set(emptySlot(hashOf(entry)), entry);
        }
    }

    /** Lists them first, because no branch could foresee which slots are empty. */
    private void moveEntries(int from, long[] moving) {
        int count = 0;
        for (int slot = from; slot < from + moving.length; slot++) {
            long entry = get(slot);
            slots.set(slot, 0);
            moving[count] = entry;
            count += -(int) entry >>> 31;
        }
        for (int index = 0; index < count; index++) {
            slots.set(emptySlot(hashOf(moving[index])), moving[index]);
        }
    }

    private void allocate(int count) {
        slots.reserveAll(0, count, 1);
        mask = count - 1;
    }

    /** Removes all keys. It keeps its size, unless that is huge or was mostly unused. */
    void clear() {
        if (mask < Math.min(PagedLongArray.MOST_WORDS_KEPT / 2, 64L * size + FIRST_SLOTS)) {
            slots.clear(mask + 1);
            size = 0;
        } else {
            startOver();
        }
    }

    private void startOver() {
        slots.free();
        size = 0;
        allocate(FIRST_SLOTS);
    }
}
