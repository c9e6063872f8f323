package io.dstream.internal.hash;

import io.dstream.Run;
import io.dstream.internal.Stress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in order of first appearance. It only grows: its owner watches {@link #bytes}.
 *
 * <p>Integers that lie close together are found by their value in a plain array, and all other keys by their hash.
 */
public final class KeyHashTable {
    /** The number of a key that is not in the table. */
    public static final int ABSENT = -1;

    private static final int FIRST_SLOTS = 64;

    /** Up to this many slots, they are mostly left empty, which makes collisions rare. */
    private static final int SLOTS_IN_CACHE = 1 << 15;

    private static final int LONG_KEYS_IN_CACHE = 1 << 10;

    private static final int MOST_SLOTS_KEPT = 1 << 18;

    /** A range with so many integers for each key takes no more memory than slots can. */
    private static final int SPARSEST_RANGE = 8;

    private static final int SHORT_RANGE = 1 << 10;
    private static final int LONGEST_RANGE = 1 << 29;
    private static final int[] NO_RANGE = {};

    private final int hashMask;
    private final int partitionBits;
    final StoredKeys stored = new StoredKeys();

    /** The hash of a key in the high half, and in the low half its number plus one. Empty if 0. */
    private long[] slots = new long[FIRST_SLOTS];

    private int keysInSlots;

    /** With more keys in slots than this, it is time to move them into the range or into more slots. */
    private int mostInSlots;

    /** For each one-word key from the first of the range on, without the bits that its partition implies, its number plus one. */
    private int[] range = NO_RANGE;

    private long rangeStart;
    private long lowest = Long.MAX_VALUE;
    private long highest = Long.MIN_VALUE;
    private @Nullable HashedKeys ownKeys;

    /** Creates an empty table outside a run. */
    public KeyHashTable() {
        this(-1, 1);
    }

    public KeyHashTable(Run run) {
        this(run, 1);
    }

    /** Creates an empty table for one of so many partitions. */
    public KeyHashTable(Run run, int partitions) {
        this(Stress.DEGENERATE_HASH.isOn(run.settings()) ? 1 : -1, partitions);
    }

    private KeyHashTable(int hashMask, int partitions) {
        this.hashMask = hashMask;
        this.partitionBits = Integer.numberOfTrailingZeros(partitions);
    }

    /** Returns the number of keys. */
    public int size() {
        return stored.size();
    }

    /**
     * Returns the memory that it may take before the next look, which is more than it does now. Beyond what its arrays can
     * index, that is more than any budget.
     */
    public long bytes() {
        return (Math.max(slots.length, 5L * keysInSlots) + range.length) * Long.BYTES + stored.bytes();
    }

    /** Returns about the memory that the keys from one number up to another take as columns. */
    public long bytes(int from, int to) {
        return stored.words(from, to) * Long.BYTES;
    }

    /** Returns the number of each row's key, adding those that are new. The array is used again. */
    public int[] add(KeyEncoder keys) {
        return add(hashed(keys), 0);
    }

    /** Returns the number of each row's key, or {@link #ABSENT}. The array is used again, so it is for one thread. */
    public int[] find(KeyEncoder keys) {
        return find(hashed(keys), 0);
    }

    private HashedKeys hashed(KeyEncoder keys) {
        if (ownKeys == null) {
            ownKeys = new HashedKeys();
        }
        return ownKeys.hash(keys).partition(1);
    }

    /** Numbers the rows of this table's partition, adding the keys that are new, and returns {@link HashedKeys#numbers}. */
    public int[] add(HashedKeys keys, int partition) {
        return lookUp(keys, keys.start(partition), keys.end(partition), true);
    }

    /** Does the same for those of its rows that lie between two places in {@link HashedKeys#rows}. */
    public int[] add(HashedKeys keys, int from, int to) {
        return lookUp(keys, from, to, true);
    }

    /** Gives the rows of this table's partition their numbers, or {@link #ABSENT}. Many threads may do so at once. */
    public int[] find(HashedKeys keys, int partition) {
        return lookUp(keys, keys.start(partition), keys.end(partition), false);
    }

    /** Does the same for those of its rows that lie between two places in {@link HashedKeys#rows}. */
    public int[] find(HashedKeys keys, int from, int to) {
        return lookUp(keys, from, to, false);
    }

    /** Makes room for so many keys at once, which saves moving them as it grows. */
    public void expect(int keys) {
        long wanted = Math.min(Long.highestOneBit(4L * Math.max(keys, 1) - 1), LONGEST_RANGE);
        if (wanted > slots.length) {
            moveSlots(new long[(int) wanted]);
        }
    }

    /** Removes all keys, and frees what many of them took. */
    public void clear() {
        if (slots.length > Math.min(MOST_SLOTS_KEPT, 64L * keysInSlots + FIRST_SLOTS)) {
            slots = new long[FIRST_SLOTS];
        }
        Arrays.fill(slots, 0);
        keysInSlots = 0;
        mostInSlots = 0;
        range = NO_RANGE;
        lowest = Long.MAX_VALUE;
        highest = Long.MIN_VALUE;
        stored.clear();
    }

    /** Settles most rows of each batch in loops without branches, whose loads do not wait for each other, and then the rest. */
    private int[] lookUp(HashedKeys keys, int first, int end, boolean adds) {
        for (int from = first; from < end; from += HashedKeys.BATCH) {
            int to = Math.min(from + HashedKeys.BATCH, end);
            int missed;
            if (range.length > 0 && keys.encoded.isOneWordEach()) {
                boolean hasAll = probeRange(keys, from, to);
                missed = !hasAll && (adds || keysInSlots > 0) ? listAbsent(keys, from, to) : 0;
            } else {
                if (slots.length > SLOTS_IN_CACHE) {
                    fetchSlots(keys, from, to);
                }
                guessNumbers(keys, from, to);
                if (slots.length > SLOTS_IN_CACHE) {
                    fetchGuesses(keys, from, to);
                }
                missed = probeGuesses(keys, from, to);
                if (stored.hasLongKeys() && size() > LONG_KEYS_IN_CACHE) {
                    fetchRests(keys, missed);
                }
            }
            if (missed > 0) {
                probeMisses(keys, missed, adds);
            }
        }
        return keys.numbers;
    }

    /** Tells whether all keys were found. */
    private boolean probeRange(HashedKeys keys, int from, int to) {
        long[] words = keys.encoded.words;
        int[] rows = keys.rows;
        int[] numbers = keys.numbers;
        int all = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            long place = (words[row] >> partitionBits) - rangeStart;
            int isInside = (int) ((~place & (place - range.length)) >> 63);
            int number = (range[(int) place & isInside] & isInside) - 1;
            numbers[row] = number;
            all |= number;
        }
        return all >= 0;
    }

    private static int listAbsent(HashedKeys keys, int from, int to) {
        int missed = 0;
        for (int index = from; index < to; index++) {
            keys.misses[missed] = keys.rows[index];
            missed += keys.numbers[keys.rows[index]] >>> 31;
        }
        return missed;
    }

    /** Gives each row the number of the key with its hash, if that is in the first or second slot, or else ABSENT. */
    private void guessNumbers(HashedKeys keys, int from, int to) {
        long[] hashes = keys.hashes;
        int[] rows = keys.rows;
        int[] numbers = keys.numbers;
        int mask = slots.length - 1;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            int hash = slotHash(hashes[row]);
            numbers[row] = Math.max(lowIfOf(hash, slots[hash & mask]), lowIfOf(hash, slots[(hash + 1) & mask])) - 1;
        }
    }

    private int slotHash(long hash) {
        return (int) (hash >>> Integer.SIZE) & hashMask;
    }

    private static int lowIfOf(int hash, long slot) {
        long difference = (slot >>> Integer.SIZE) ^ Integer.toUnsignedLong(hash);
        return (int) (slot & ((difference - 1) >> 63));
    }

    /** Java cannot prefetch, but many more of these loads are under way at once than in a longer loop. */
    private void fetchSlots(HashedKeys keys, int from, int to) {
        int mask = slots.length - 1;
        long sum = 0;
        for (int index = from; index < to; index++) {
            sum += slots[slotHash(keys.hashes[keys.rows[index]]) & mask];
        }
        keys.fetched = sum;
    }

    private void fetchGuesses(HashedKeys keys, int from, int to) {
        long sum = 0;
        for (int index = from; index < to; index++) {
            int number = keys.numbers[keys.rows[index]];
            sum += stored.firstWord(number & ~(number >> 31));
        }
        keys.fetched = sum;
    }

    private void fetchRests(HashedKeys keys, int missed) {
        long sum = 0;
        for (int index = 0; index < missed; index++) {
            int number = keys.numbers[keys.misses[index]];
            sum += stored.fetchRest(number & ~(number >> 31));
        }
        keys.fetched = sum;
    }

    /** Settles the keys of one or two words that were guessed right, and lists the other rows. */
    private int probeGuesses(HashedKeys keys, int from, int to) {
        long[] words = keys.encoded.words;
        int[] starts = keys.encoded.starts;
        int[] rows = keys.rows;
        int[] numbers = keys.numbers;
        int[] misses = keys.misses;
        int missed = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            int number = numbers[row];
            int start = starts[row];
            int extra = starts[row + 1] - start - 1;
            long difference = stored.difference(number & ~(number >> 31), words[start], words[start + (extra & 1)]);
            difference |= (extra >>> 1) | (number >>> 31);
            misses[missed] = row;
            missed += (int) ((difference | -difference) >>> 63);
        }
        return missed;
    }

    private void probeMisses(HashedKeys keys, int count, boolean adds) {
        long[] words = keys.encoded.words;
        int[] starts = keys.encoded.starts;
        for (int index = 0; index < count; index++) {
            int row = keys.misses[index];
            int start = starts[row];
            int end = starts[row + 1];
            keys.numbers[row] = end - start == 1 && isInRange(words[start])
                    ? numberInRange(words, start, adds)
                    : numberInSlots(slotHash(keys.hashes[row]), words, start, end, adds);
        }
    }

    private boolean isInRange(long word) {
        long place = (word >> partitionBits) - rangeStart;
        return (~place & (place - range.length)) < 0;
    }

    private int numberInRange(long[] words, int start, boolean adds) {
        int place = (int) ((words[start] >> partitionBits) - rangeStart);
        if (range[place] == 0 && adds) {
            range[place] = stored.add(words, start, start + 1) + 1;
        }
        return range[place] - 1;
    }

    private int numberInSlots(int hash, long[] words, int start, int end, boolean adds) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long found = slots[slot]; found != 0; found = slots[slot]) {
            if ((int) (found >>> Integer.SIZE) == hash && stored.holds((int) found - 1, words, start, end)) {
                return (int) found - 1;
            }
            slot = (slot + 1) & mask;
        }
        if (!adds) {
            return ABSENT;
        }
        int number = stored.add(words, start, end);
        slots[slot] = (long) hash << Integer.SIZE | (number + 1);
        if (words[start] != KeyWords.NULL) {
            lowest = Math.min(lowest, words[start] >> partitionBits);
            highest = Math.max(highest, words[start] >> partitionBits);
        }
        if (++keysInSlots > mostInSlots) {
            rearrange();
        }
        return number;
    }

    private void rearrange() {
        long span = highest - lowest;
        long longest = Math.min((long) SPARSEST_RANGE * size() + SHORT_RANGE, LONGEST_RANGE);
        boolean isDense = stored.isOneWordEach() && lowest <= highest && span >= 0 && span < longest;
        if (isDense && hashMask == -1 && !(isInRange(lowest << partitionBits) && isInRange(highest << partitionBits))) {
            extendRange((int) span + 1);
        } else {
            if (range.length > 0 && keysInSlots > size() / 2) {
                giveUpRange();
            }
            growSlots();
        }
        mostInSlots = Math.min(2 * keysInSlots, capacity());
    }

    private void growSlots() {
        while (keysInSlots > capacity()) {
            moveSlots(new long[2 * slots.length]);
        }
    }

    /** The first few keys may lie close together by chance. */
    private void giveUpRange() {
        keysInSlots = size();
        growSlots();
        for (int numberPlusOne : range) {
            if (numberPlusOne != 0) {
                long hash = slotHash(HashedKeys.hashOf(stored.firstWord(numberPlusOne - 1)));
                place(hash << Integer.SIZE | numberPlusOne, slots);
            }
        }
        range = NO_RANGE;
    }

    private int capacity() {
        return slots.length / (slots.length <= SLOTS_IN_CACHE ? 4 : 2);
    }

    /** Keeps all of the old range, and leaves room to go on in the direction in which the keys have left it. */
    private void extendRange(int span) {
        int[] old = range;
        long oldStart = old.length == 0 ? lowest : rangeStart;
        long below = oldStart - lowest;
        long above = highest + 1 - (oldStart + old.length);
        int room = old.length == 0 ? span / 8 : span / 2;
        int before = below > 0 || old.length == 0 ? (int) below + room : 0;
        range = new int[before + old.length + (above > 0 ? (int) above + room : 0)];
        rangeStart = oldStart - before;
        System.arraycopy(old, 0, range, before, old.length);
        for (int slot = 0; slot < slots.length; slot++) {
            int numberPlusOne = (int) slots[slot];
            if (numberPlusOne != 0 && isInRange(stored.firstWord(numberPlusOne - 1))) {
                range[(int) ((stored.firstWord(numberPlusOne - 1) >> partitionBits) - rangeStart)] = numberPlusOne;
                slots[slot] = 0;
                keysInSlots--;
            }
        }
        // Only the null key can be left.
        moveSlots(new long[FIRST_SLOTS]);
    }

    private void moveSlots(long[] target) {
        for (long entry : slots) {
            if (entry != 0) {
                place(entry, target);
            }
        }
        slots = target;
    }

    private static void place(long entry, long[] target) {
        int mask = target.length - 1;
        int slot = (int) (entry >>> Integer.SIZE) & mask;
        while (target[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        target[slot] = entry;
    }
}
