package io.dstream.internal.hash;

import io.dstream.Run;
import io.dstream.internal.Stress;
import java.util.Arrays;

/** Numbers distinct keys from 0, in order of first appearance. It only grows: its owner watches {@link #bytes}. */
public final class KeyHashTable {
    /** The number of a key that is not in the table. */
    public static final int ABSENT = -1;

    private static final int FIRST_SLOTS = 64;

    /** From this many slots on, the table is unlikely to be in cache. */
    private static final int SLOTS_IN_CACHE = 1 << 18;

    /** Rows whose memory is fetched together, few enough to be in cache when their turn comes. */
    private static final int FETCHED_AT_ONCE = 256;

    private static final int LONG_RANGE = 8;
    private static final int SHORT_RANGES_TRIED = 4;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** Unknown to whoever made the data, so that no file has keys that all collide. */
    private final long seed = System.nanoTime() * MIXER;

    private final int hashMask;

    /** The hash of a key in the high half, and in the low half the position of its entry. Empty if 0. */
    private long[] slots = new long[FIRST_SLOTS];

    /** For each key, its number and then its words. The first entry is that of empty slots. */
    private final PagedLongArray entries = new PagedLongArray();

    private int used;
    private int size;
    private int[] hashes = {};
    private int[] numbers = {};
    private final int[] misses = new int[FETCHED_AT_ONCE];

    @SuppressWarnings("UnusedVariable") // Storing what was fetched keeps the compiler from dropping the loads.
    private long fetched;

    /** Creates an empty table outside a run. */
    public KeyHashTable() {
        this(-1);
    }

    public KeyHashTable(Run run) {
        this(Stress.DEGENERATE_HASH.isOn(run.settings()) ? 1 : -1);
    }

    private KeyHashTable(int hashMask) {
        this.hashMask = hashMask;
        newEntry(1);
    }

    /** Returns the number of keys. */
    public int size() {
        return size;
    }

    /**
     * Returns the memory that it may take before the next look, which is more than it does now. Beyond what its arrays can
     * index, that is more than any budget.
     */
    public long bytes() {
        long ofSlots = Math.max(slots.length, 5L * size) * Long.BYTES;
        return used > PagedLongArray.MOST_WORDS ? Long.MAX_VALUE / 16 : ofSlots + entries.bytes(used);
    }

    /** Returns the number of each row's key, adding those that are new. The array is used again. */
    public int[] add(KeyEncoder keys) {
        return lookUp(keys, true);
    }

    /** Returns the number of each row's key, or {@link #ABSENT}. The array is used again. */
    public int[] find(KeyEncoder keys) {
        return lookUp(keys, false);
    }

    /** Removes all keys, and frees what many of them took. */
    public void clear() {
        if (slots.length > SLOTS_IN_CACHE) {
            slots = new long[FIRST_SLOTS];
        }
        Arrays.fill(slots, 0);
        entries.clear(used);
        used = 0;
        size = 0;
        newEntry(1);
    }

    private int[] lookUp(KeyEncoder keys, boolean adds) {
        if (numbers.length < keys.size()) {
            numbers = new int[keys.size() + keys.size() / 4];
            hashes = new int[numbers.length];
        }
        int row = lookUpRanges(keys, adds);
        hash(keys, row, keys.size());
        for (int from = row; from < keys.size(); from += FETCHED_AT_ONCE) {
            int to = Math.min(from + FETCHED_AT_ONCE, keys.size());
            guessEntries(from, to);
            if (slots.length > SLOTS_IN_CACHE) {
                fetchGuesses(from, to);
            }
            for (int index = 0, missed = probeGuesses(keys, from, to); index < missed; index++) {
                probe(keys, misses[index], adds);
            }
        }
        return numbers;
    }

    /** Looks up each range of equal keys once, for as long as the ranges are long, and returns the row where it stopped. */
    private int lookUpRanges(KeyEncoder keys, boolean adds) {
        int row = 0;
        for (int ranges = 0; row < keys.size() && (ranges - SHORT_RANGES_TRIED) * LONG_RANGE < row; ranges++) {
            int end = keys.rangeEnd(row);
            hash(keys, row, row + 1);
            probe(keys, row, adds);
            Arrays.fill(numbers, row + 1, end, numbers[row]);
            row = end;
        }
        return row;
    }

    private void hash(KeyEncoder keys, int from, int to) {
        long[] words = keys.words;
        int[] starts = keys.starts;
        for (int row = from; row < to; row++) {
            long hash = seed;
            int at = starts[row];
            int end = starts[row + 1];
            // Most keys have two words, or one, which then counts twice. They need no loop.
            for (; end - at > 2; at++) {
                hash = mix(hash ^ words[at]);
            }
            hash = at == end ? hash : mix(mix(hash ^ words[at]) ^ words[end - 1]);
            hashes[row] = (int) (hash >>> Integer.SIZE) & hashMask;
        }
    }

    private static long mix(long word) {
        return word * MIXER ^ Math.multiplyHigh(word, MIXER);
    }

    /** Puts in the place of each row's number the entry with its hash, if that is in the first or second slot, or else 0. */
    private void guessEntries(int from, int to) {
        int mask = slots.length - 1;
        for (int row = from; row < to; row++) {
            int hash = hashes[row];
            numbers[row] = Math.max(entryIfOf(hash, slots[hash & mask]), entryIfOf(hash, slots[(hash + 1) & mask]));
        }
    }

    private static int entryIfOf(int hash, long slot) {
        long difference = (slot >>> Integer.SIZE) ^ Integer.toUnsignedLong(hash);
        return (int) (slot & ((difference - 1) >> 63));
    }

    /** Java cannot prefetch, but these loads do not wait for each other, as those of a probe do. */
    private void fetchGuesses(int from, int to) {
        long sum = 0;
        for (int row = from; row < to; row++) {
            long[] page = entries.page(numbers[row]);
            int at = PagedLongArray.offset(numbers[row]);
            sum += page[at] + page[at + 2];
        }
        fetched = sum;
    }

    /** Settles, without a branch, the keys of one or two words that were guessed right, and lists the other rows. */
    private int probeGuesses(KeyEncoder keys, int from, int to) {
        long[] words = keys.words;
        int missed = 0;
        for (int row = from; row < to; row++) {
            int entry = numbers[row];
            int start = keys.starts[row];
            int extra = keys.starts[row + 1] - start - 1;
            int second = extra & 1;
            long[] page = entries.page(entry);
            int at = PagedLongArray.offset(entry);
            long difference = (words[start] ^ page[at + 1]) | (words[start + second] ^ page[at + 1 + second]);
            difference |= (extra >>> 1) | ((entry - 1) >>> 31);
            numbers[row] = (int) page[at];
            misses[missed] = row;
            missed += (int) ((difference | -difference) >>> 63);
        }
        return missed;
    }

    private void probe(KeyEncoder keys, int row, boolean adds) {
        int hash = hashes[row];
        int mask = slots.length - 1;
        int slot = hash & mask;
        long found = slots[slot];
        while (found != 0 && ((int) (found >>> Integer.SIZE) != hash || !holds((int) found, keys, row))) {
            slot = (slot + 1) & mask;
            found = slots[slot];
        }
        numbers[row] = found != 0 ? numberAt((int) found) : adds ? insert(keys, row, slot) : ABSENT;
    }

    private boolean holds(int entry, KeyEncoder keys, int row) {
        return keys.compare(row, entries.page(entry), PagedLongArray.offset(entry) + 1) == 0;
    }

    private int numberAt(int entry) {
        return (int) entries.page(entry)[PagedLongArray.offset(entry)];
    }

    /** Leaves a word to spare, since a key of one word may be compared with one of two. */
    private int newEntry(int keyLength) {
        int entry = used;
        entries.reserve(entry, keyLength + 2);
        used += keyLength + 1;
        return entry;
    }

    private int insert(KeyEncoder keys, int row, int slot) {
        int entry = newEntry(keys.length(row));
        long[] page = entries.page(entry);
        int at = PagedLongArray.offset(entry);
        page[at] = size;
        for (int word = keys.starts[row]; word < keys.starts[row + 1]; word++) {
            page[++at] = keys.words[word];
        }
        slots[slot] = (long) hashes[row] << Integer.SIZE | entry;
        if (++size > slots.length / (slots.length <= SLOTS_IN_CACHE ? 4 : 2)) {
            doubleSlots();
        }
        return size - 1;
    }

    private void doubleSlots() {
        long[] larger = new long[2 * slots.length];
        int mask = larger.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & mask;
                while (larger[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }
}
