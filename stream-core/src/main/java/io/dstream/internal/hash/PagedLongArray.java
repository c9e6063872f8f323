package io.dstream.internal.hash;

import java.util.Arrays;

/**
 * Entries of a few longs each, all zero at first, by the position of their first word. An entry lies whole in one page.
 *
 * <p>It grows by a page. One array would be copied whole, and the collector would then move all that lies behind it.
 */
public final class PagedLongArray {
    /** Beyond so many words, positions could overflow before the owner next looks. */
    public static final int MOST_WORDS = 1 << 29;

    static final int MOST_WORDS_KEPT = 1 << 18;

    /** Large enough that collectors allocate a page where it will stay. */
    private static final int PAGE_BITS = 19;

    private static final int PAGE_WORDS = 1 << PAGE_BITS;

    /** The last entry of a page may hang over its end. */
    private static final int FULL_LENGTH = PAGE_WORDS + 32;

    /** A longer entry may have a line of the cache between those of its ends. */
    private static final int MOST_WORDS_IN_TWO_LINES = 9;

    private static final long[] NO_WORDS = {};

    private long[][] pages = {NO_WORDS};
    private long allocated;

    /** Entries that end by this position have room. */
    private int reservedEnd;

    /** Returns the array that holds the entry at a position. */
    public long[] page(int position) {
        return pages[position >>> PAGE_BITS];
    }

    /** Returns where the entry at a position starts in its {@link #page}. */
    public static int offset(int position) {
        return position & (PAGE_WORDS - 1);
    }

    /** Returns the first word of the entry at a position. */
    public long get(int position) {
        return page(position)[offset(position)];
    }

    /** Overwrites that word. */
    public void set(int position, long word) {
        page(position)[offset(position)] = word;
    }

    /**
     * Brings entries of one length into the cache, given an array that starts with their positions. Java cannot prefetch, so it loads
     * them, and the fewer instructions lie between the loads, the more of them are under way at once. The length may
     * reach a few words into the entries that follow.
     *
     * @return a number that the caller must store, or the compiler would drop the loads
     */
    public long prefetch(int[] positions, int count, int length) {
        long ends = load(positions, count, length - 1);
        return length > MOST_WORDS_IN_TWO_LINES ? ends + load(positions, count, length / 2) : ends;
    }

    private long load(int[] positions, int count, int last) {
        return pages.length == 1
                ? loadFromPage(pages[0], positions, count, last)
                : loadFromPages(positions, count, last);
    }

    /** Loads both ends, since even two words may lie in two lines of the cache. */
    private static long loadFromPage(long[] page, int[] positions, int count, int last) {
        long sum = 0;
        for (int index = 0; index < count; index++) {
            sum += page[positions[index]] + page[positions[index] + last];
        }
        return sum;
    }

    private long loadFromPages(int[] positions, int count, int last) {
        long sum = 0;
        for (int index = 0; index < count; index++) {
            long[] page = page(positions[index]);
            sum += page[offset(positions[index])] + page[offset(positions[index]) + last];
        }
        return sum;
    }

    /** Makes room for an entry. Those before it must have theirs. */
    public void reserve(int position, int length) {
        if (position + length > reservedEnd) {
            grow(position >>> PAGE_BITS, offset(position) + length);
        }
    }

    /** Makes room for the entries of one length that fill the words from one position up to another. */
    public void reserveAll(int from, int to, int length) {
        for (int position = from; position < to; position += length) {
            int end = Math.min(to, (position | (PAGE_WORDS - 1)) + 1);
            position += (end - 1 - position) / length * length;
            reserve(position, length);
        }
    }

    private void grow(int index, int needed) {
        int count = pages.length;
        if (index >= count) {
            pages = Arrays.copyOf(pages, index + 1);
            Arrays.fill(pages, count, index + 1, NO_WORDS);
        }
        int before = pages[index].length;
        if (before < needed) {
            int usual = index == 0 && Math.max(needed, 2 * before) < PAGE_WORDS ? 2 * before : FULL_LENGTH;
            pages[index] = Arrays.copyOf(pages[index], Math.max(needed, usual));
            allocated += pages[index].length - before;
        }
        reservedEnd = (index << PAGE_BITS) + Math.min(pages[index].length, PAGE_WORDS);
    }

    /** Returns the memory that so many words may take: the first page doubles, and G1 rounds each up to whole regions. */
    public long bytes(long used) {
        return Math.max(allocated + allocated / 4, Math.min(2 * used, used + PAGE_WORDS)) * Long.BYTES;
    }

    /** Forgets all entries, which take so many words, and frees what many of them took. */
    public void clear(int used) {
        if (allocated > MOST_WORDS_KEPT) {
            free();
        } else {
            Arrays.fill(pages[0], 0, used, 0);
        }
    }

    /** Lets go of the page before that of a position, for one who reads the entries in order and for the last time. */
    void freePageBefore(int position) {
        if (position >= PAGE_WORDS) {
            pages[(position >>> PAGE_BITS) - 1] = NO_WORDS;
        }
    }

    /** Forgets all entries, and keeps no room. */
    public void free() {
        pages = new long[][] {NO_WORDS};
        allocated = 0;
        reservedEnd = 0;
    }
}
