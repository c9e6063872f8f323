package io.dstream.internal.hash;

import io.dstream.Run;
import io.dstream.internal.Stress;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in order of first appearance. It only grows: its owner watches {@link #bytes}.
 *
 * <p>Integers that lie close together are found in a {@link DenseRange}, and all other keys in {@link HashSlots}.
 */
public final class KeyHashTable {
    /** The number of a key that is not in the table. */
    public static final int ABSENT = -1;

    /** Fewer keys may lie close together by chance, and any index of them is small. */
    private static final int FEWEST_DENSE_KEYS = 1 << 10;

    final StoredKeys stored = new StoredKeys();

    private final int hashMask;
    private final HashSlots slots = new HashSlots();
    private final DenseRange range;

    /** With more keys in slots than this, it is time to move them into the range or into more slots. */
    private int mostInSlots;

    private boolean mayDeferIndex;

    /** Whether the keys have come in ascending order, and are in neither the range nor the slots. */
    private boolean isIndexDeferred;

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
        this.range = new DenseRange(partitions);
    }

    /**
     * Has this empty table make no index for as long as keys of one word come in ascending order, as they do in a sorted file, and
     * returns it. Even to find keys is then for one thread at a time.
     */
    public KeyHashTable deferringIndex() {
        mayDeferIndex = true;
        isIndexDeferred = true;
        return this;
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
        boolean willBeDense = isIndexDeferred && isWorthExtendingRange();
        int keysInSlots = isIndexDeferred && !willBeDense ? size() : slots.size();
        return slots.bytes(keysInSlots) + (willBeDense ? range.span() : range.length()) * Long.BYTES + stored.bytes();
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
        slots.reserve(keys);
    }

    /** Removes all keys, and frees what many of them took. */
    public void clear() {
        slots.clear();
        mostInSlots = 0;
        isIndexDeferred = mayDeferIndex;
        range.clear();
        stored.clear();
    }

    /** Settles most rows of each batch in loops without branches, whose loads do not wait for each other, and then the rest. */
    private int[] lookUp(HashedKeys keys, int first, int end, boolean adds) {
        int rest = isIndexDeferred && adds && keys.encoded.isOneWordEach() ? addAscending(keys, first, end) : first;
        if (isIndexDeferred && rest < end) {
            makeIndex();
        }
        for (int from = rest; from < end; from += HashedKeys.BATCH) {
            int to = Math.min(from + HashedKeys.BATCH, end);
            int missed;
            if (range.length() > 0 && keys.encoded.isOneWordEach()) {
                boolean hasAll = probeRange(keys, from, to);
                missed = !hasAll && (adds || slots.size() > 0) ? listAbsent(keys, from, to) : 0;
            } else {
                guess(keys, from, to);
                missed = stored.width() <= 2 ? probeShortGuesses(keys, from, to) : probeLongGuesses(keys, from, to);
            }
            if (missed > 0) {
                probeMisses(keys, missed, adds);
            }
        }
        return keys.numbers;
    }

    /**
     * Numbers rows while each key is the latest or a greater one, and returns the place of the first that is not. Dense keys were
     * charged for a range, so it also stops at a key so far off that they would all need slots.
     */
    private int addAscending(HashedKeys keys, int from, int to) {
        long[] words = keys.encoded.words;
        long latest = size() == 0 ? Long.MIN_VALUE : stored.firstWord(size() - 1);
        boolean areDense = size() >= FEWEST_DENSE_KEYS && isWorthExtendingRange();
        for (int index = from; index < to; index++) {
            int row = keys.rows[index];
            if (words[row] < latest) {
                return index;
            }
            if (words[row] > latest || size() == 0) {
                if (areDense && range.isFarAbove(words[row], size())) {
                    return index;
                }
                latest = words[row];
                stored.add(words, row, row + 1);
                range.note(latest);
            }
            keys.numbers[row] = size() - 1;
        }
        return to;
    }

    private void makeIndex() {
        isIndexDeferred = false;
        if (isWorthExtendingRange()) {
            range.extend();
        } else {
            slots.reserve(size());
        }
        for (int number = 0; number < size(); number++) {
            index(number);
        }
    }

    /** Puts a key of one word in the range or else in the slots. */
    private void index(int number) {
        long word = stored.firstWord(number);
        if (range.covers(word)) {
            range.put(word, number);
        } else {
            slots.add(slotHash(HashedKeys.hashOf(word)), number);
        }
    }

    /** Tells whether all keys were found. */
    private boolean probeRange(HashedKeys keys, int from, int to) {
        long[] words = keys.encoded.words;
        int[] rows = keys.rows;
        int[] numbers = keys.numbers;
        int all = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            int number = range.get(words[row]);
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

    /** Guesses the number of each row of a batch from its hash alone, and brings the keys with those numbers into the cache. */
    private void guess(HashedKeys keys, int from, int to) {
        listHashes(keys, from, to);
        keys.fetched = slots.prefetch(keys.guesses, to - from, keys.misses);
        probeSlots(keys.guesses, to - from);
        keys.fetched += stored.prefetch(keys.guesses, to - from, keys.misses);
    }

    private void listHashes(HashedKeys keys, int from, int to) {
        for (int index = from; index < to; index++) {
            keys.guesses[index - from] = slotHash(keys.hashes[keys.rows[index]]);
        }
    }

    private int slotHash(long hash) {
        return (int) (hash >>> Integer.SIZE) & hashMask;
    }

    /** Replaces hashes by guesses. */
    private void probeSlots(int[] guesses, int count) {
        for (int index = 0; index < count; index++) {
            guesses[index] = slots.guess(guesses[index]);
        }
    }

    /** Settles the keys of one or two words that were guessed right, and lists the other rows. */
    private int probeShortGuesses(HashedKeys keys, int from, int to) {
        long[] words = keys.encoded.words;
        int[] starts = keys.encoded.starts;
        int[] misses = keys.misses;
        int missed = 0;
        for (int index = from; index < to; index++) {
            int row = keys.rows[index];
            int guess = keys.guesses[index - from];
            int start = starts[row];
            int extra = starts[row + 1] - start - 1;
            long difference = stored.difference(guess & ~(guess >> 31), words[start], words[start + (extra & 1)]);
            difference |= (extra >>> 1) | (guess >>> 31);
            keys.numbers[row] = guess;
            misses[missed] = row;
            missed += (int) ((difference | -difference) >>> 63);
        }
        return missed;
    }

    /** Does the same for keys of any length. */
    private int probeLongGuesses(HashedKeys keys, int from, int to) {
        int[] starts = keys.encoded.starts;
        int missed = 0;
        for (int index = from; index < to; index++) {
            int row = keys.rows[index];
            int guess = keys.guesses[index - from];
            keys.numbers[row] = guess;
            long difference =
                    guess == ABSENT ? 1 : stored.difference(guess, keys.encoded.words, starts[row], starts[row + 1]);
            keys.misses[missed] = row;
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
            keys.numbers[row] = end - start == 1 && range.covers(words[start])
                    ? numberInRange(words, start, adds)
                    : numberInSlots(slotHash(keys.hashes[row]), words, start, end, adds);
        }
    }

    private int numberInRange(long[] words, int start, boolean adds) {
        int number = range.get(words[start]);
        if (number == ABSENT && adds) {
            number = stored.add(words, start, start + 1);
            range.put(words[start], number);
        }
        return number;
    }

    private int numberInSlots(int hash, long[] words, int start, int end, boolean adds) {
        int slot = slots.first(hash);
        for (long entry = slots.get(slot); entry != 0; entry = slots.get(slot)) {
            // Keys with one hash are so rare that a branch of their own would be compiled only after the first, and all
            // this again.
            long difference = HashSlots.hashOf(entry) != hash
                    ? 1
                    : stored.difference(HashSlots.numberOf(entry), words, start, end);
            if (difference == 0) {
                return HashSlots.numberOf(entry);
            }
            slot = slots.next(slot);
        }
        if (!adds) {
            return ABSENT;
        }
        int number = stored.add(words, start, end);
        slots.put(slot, hash, number);
        range.note(words[start]);
        if (slots.size() > mostInSlots) {
            rearrange();
        }
        return number;
    }

    private void rearrange() {
        if (isWorthExtendingRange()) {
            extendRange();
        } else if (range.length() > 0 && slots.size() > size() / 2) {
            giveUpRange();
        }
        slots.reserve(slots.size());
        mostInSlots = Math.min(2 * slots.size(), slots.capacity());
    }

    private boolean isWorthExtendingRange() {
        return stored.isOneWordEach() && hashMask == -1 && range.isWorthExtending(size());
    }

    /** Only the null key can be left in the slots. */
    private void extendRange() {
        range.extend();
        for (long entry : slots.drain()) {
            index(HashSlots.numberOf(entry));
        }
    }

    /** The first few keys may lie close together by chance. */
    private void giveUpRange() {
        slots.reserve(size());
        for (int place = 0; place < range.length(); place++) {
            int number = range.numberAt(place);
            if (number != ABSENT) {
                slots.add(slotHash(HashedKeys.hashOf(stored.firstWord(number))), number);
            }
        }
        range.giveUp();
    }
}
