package io.dstream.internal.hash;

import io.dstream.internal.text.Words;
import java.util.Arrays;

/**
 * The keys of a table, by their numbers, in entries of one width, so that reaching a key misses the cache once. A shorter key is
 * padded. A longer one lies in an overflow, after its length, and its entry has the position in an unused word.
 */
final class StoredKeys {
    private static final int WIDEST = 32;
    private static final int WORDS_IN_CACHE = 1 << 14;

    /** So many words of a key in the overflow may be prefetched, even if it is shorter. */
    private static final int MOST_FETCHED = 16;

    /** Entries are widened once one key in so many has not fitted. */
    private static final int RARE = 16;

    /** Fills entries of more than two words. The rare key that ends in it lies in the overflow, so lengths can be told. */
    private static final long PADDING = KeyWords.UNUSED;

    private int width = 1;
    private PagedLongArray entries = new PagedLongArray();
    private PagedLongArray overflow = new PagedLongArray();
    private int overflowUsed;
    private int overflowKeys;
    private int misfits;
    private int size;

    /** The words of all keys, without padding. */
    private long keyWords;

    StoredKeys() {
        entries.reserve(0, 1);
    }

    /** Takes over the entries of others, which are about to be laid out anew. */
    private StoredKeys(StoredKeys others) {
        this.width = others.width;
        this.entries = others.entries;
        this.overflow = others.overflow;
    }

    int size() {
        return size;
    }

    int width() {
        return width;
    }

    boolean isOneWordEach() {
        return keyWords == size;
    }

    private boolean hasOverflow() {
        return overflowUsed > 0;
    }

    /** If entries may soon be widened, it counts the padding that they may get. */
    long bytes() {
        long used = (long) size * width;
        long widened = misfits > size / RARE / 2 ? keyWords * 3 / 2 * Long.BYTES : 0;
        return Math.max(used, overflowUsed) > PagedLongArray.MOST_WORDS
                ? Long.MAX_VALUE / 1024
                : Math.max(entries.bytes(used) + overflow.bytes(overflowUsed), widened);
    }

    long firstWord(int number) {
        return entries.get(number * width);
    }

    private static boolean isReference(long word) {
        return (word & ~KeyWords.FREE_IN_UNUSED) == KeyWords.UNUSED;
    }

    private static int positionIn(long reference) {
        return (int) (reference >>> Byte.SIZE);
    }

    /** Returns the array that holds the words of a key, given also the first word of its entry. */
    private long[] pageOf(int number, long first) {
        return isReference(first) ? overflow.page(positionIn(first)) : entries.page(number * width);
    }

    /** Returns where they start in it. */
    private int startOf(int number, long first) {
        return isReference(first)
                ? PagedLongArray.offset(positionIn(first)) + 1
                : PagedLongArray.offset(number * width);
    }

    /** Returns how many they are, with any padding. */
    private int lengthOf(long first) {
        return isReference(first) ? (int) overflow.get(positionIn(first)) : width;
    }

    /** Brings the keys with some numbers into the cache, if they are unlikely to be there, but for -1. It overwrites the positions. */
    long prefetch(int[] numbers, int count, int[] positions) {
        if (keyWords < WORDS_IN_CACHE) {
            return 0;
        }
        int listed = listEntries(numbers, count, positions);
        long sum = entries.prefetch(positions, listed, width);
        if (!hasOverflow()) {
            return sum;
        }
        int usualLength = Math.min(overflowUsed / overflowKeys, MOST_FETCHED);
        return sum + overflow.prefetch(positions, followReferences(positions, listed), usualLength);
    }

    private int listEntries(int[] numbers, int count, int[] positions) {
        int listed = 0;
        for (int index = 0; index < count; index++) {
            positions[listed] = numbers[index] * width;
            listed += ~numbers[index] >>> 31;
        }
        return listed;
    }

    /** Replaces the positions of entries by those in the overflow that any of them refer to, and returns how many do. */
    private int followReferences(int[] positions, int count) {
        int listed = 0;
        for (int index = 0; index < count; index++) {
            long first = entries.get(positions[index]);
            positions[listed] = positionIn(first);
            listed += isReference(first) ? 1 : 0;
        }
        return listed;
    }

    /** Returns 0 if a key is the one with a number. No key is the start of another, so two that differ do so within both. */
    long difference(int number, long[] words, int start, int end) {
        long first = firstWord(number);
        long[] page = pageOf(number, first);
        int at = startOf(number, first);
        long difference = 0;
        for (int word = start, last = Math.min(end, start + lengthOf(first)); word != last; word++) {
            difference |= words[word] ^ page[at++];
        }
        return difference;
    }

    /** Does the same without a branch, among entries of at most two words, for a key of two or of one that is given twice. */
    long difference(int number, long first, long second) {
        long[] page = entries.page(number * width);
        int at = PagedLongArray.offset(number * width);
        return (page[at] ^ first) | (page[at + width - 1] ^ second);
    }

    /** Adds a key, and returns its number. */
    int add(long[] words, int start, int end) {
        keyWords += end - start;
        if (end - start > width) {
            considerWidening(end - start);
        } else if ((long) size * width > 3 * keyWords) {
            // The first keys were longer than most. Under two words, one that is its own padding would not fit.
            changeWidth((int) Math.max(keyWords / size, 2));
        }
        store(size, words, start, end);
        return size++;
    }

    private void store(int number, long[] words, int start, int end) {
        entries.reserve(number * width, width);
        long[] page = entries.page(number * width);
        int at = PagedLongArray.offset(number * width);
        if (end - start > width || words[end - 1] == PADDING) {
            page[at] = addToOverflow(words, start, end);
        } else if (width <= 2) {
            // A key of one word is its own padding, for the sake of difference().
            page[at] = words[start];
            page[at + width - 1] = words[end - 1];
        } else {
            System.arraycopy(words, start, page, at, end - start);
            Arrays.fill(page, at + end - start, at + width, PADDING);
        }
    }

    /** Returns the reference. */
    private long addToOverflow(long[] words, int start, int end) {
        int position = overflowUsed;
        overflowUsed += 1 + end - start;
        overflowKeys++;
        overflow.reserve(position, Math.max(1 + end - start, MOST_FETCHED));
        overflow.set(position, end - start);
        System.arraycopy(words, start, overflow.page(position), PagedLongArray.offset(position) + 1, end - start);
        return KeyWords.UNUSED | (long) position << Byte.SIZE;
    }

    /** Padding may add half to the keys. */
    private void considerWidening(int length) {
        if (length <= WIDEST && ++misfits > size / RARE && 2L * length * (size + 1) <= 3 * keyWords) {
            changeWidth(length);
        }
    }

    /** It frees the old pages as it goes, so that the keys are not held twice. */
    private void changeWidth(int newWidth) {
        StoredKeys old = new StoredKeys(this);
        entries = new PagedLongArray();
        overflow = new PagedLongArray();
        overflowUsed = 0;
        overflowKeys = 0;
        misfits = 0;
        width = newWidth;
        for (int number = 0; number < size; number++) {
            long first = old.firstWord(number);
            long[] page = old.pageOf(number, first);
            int start = old.startOf(number, first);
            int end = start + old.lengthOf(first);
            while (!isReference(first) && page[end - 1] == PADDING) {
                end--;
            }
            store(number, page, start, end);
            old.entries.freePageBefore(number * old.width);
            old.overflow.freePageBefore(isReference(first) ? positionIn(first) : 0);
        }
    }

    /** Returns how many words {@link #copy} writes for some keys. */
    long words(int from, int to) {
        long total = (long) width * (to - from);
        for (int number = from; hasOverflow() && number < to; number++) {
            total += lengthOf(firstWord(number)) - width;
        }
        return total;
    }

    /** Writes some keys, perhaps with padding, and notes where they start. */
    void copy(int from, int to, byte[] bytes, int[] starts) {
        for (int number = from, next = 0; number < to; number++) {
            long first = firstWord(number);
            long[] page = pageOf(number, first);
            starts[number - from] = next;
            for (int at = startOf(number, first), end = at + lengthOf(first); at < end; at++, next += Long.BYTES) {
                Words.write(bytes, next, page[at]);
            }
        }
    }

    void clear() {
        entries.clear(size * width);
        entries.reserve(0, 1);
        overflow.clear(overflowUsed);
        overflowUsed = 0;
        overflowKeys = 0;
        misfits = 0;
        keyWords = 0;
        size = 0;
        width = 1;
    }
}
