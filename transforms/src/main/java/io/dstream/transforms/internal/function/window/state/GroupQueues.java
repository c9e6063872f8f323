package io.dstream.transforms.internal.function.window.state;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.LongUnaryOperator;

/**
 * A queue of entries for each group of a kernel, as a ring that doubles when it is full. With many groups nearly every access misses
 * the cache, so a ring is described among the kernel's own words for the group, small ones share pages, and one that has its
 * greatest size is exactly full: the entry that leaves and the one that comes are then in the same place.
 *
 * <p>One queue is {@linkplain #select selected} at a time. Its description is then in fields, which the compiler can keep in registers.
 */
public final class GroupQueues {
    /** The words that describe a ring, all zero if the group has none. */
    static final int WORDS = 3;

    /** Where the oldest entry starts, and in the high half the number of entries. */
    private static final int HEAD = 0;

    /** Where the ring starts in its page, and in the high half where it ends. */
    private static final int BOUNDS = 1;

    private static final int PAGE = 2;

    private static final int FIRST_ENTRIES = 4;
    private static final int MOST_SHARED_WORDS = 256;
    private static final int LARGEST_SHARED_PAGE = 1 << 13;

    /** It has a word for {@link #fetch} to load, which no ring takes. */
    private static final long[] NO_WORDS = {0};

    /** The words of an entry. */
    public final int stride;

    private final WindowKernel kernel;
    private final int offset;
    private int mostEntries = Integer.MAX_VALUE;

    /** The first is that of the groups without a ring. */
    private long[][] pages = {NO_WORDS};

    private int pageCount = 1;
    private final Deque<Integer> emptyPages = new ArrayDeque<>();
    private int sharedPage;
    private int sharedWords;

    /** For each size, the page and the start of an unused ring, whose first word names the next. */
    private final long[] unused = new long[Integer.SIZE];

    private long bytes;

    // Of the selected queue.
    private int at;
    private long[] words = NO_WORDS;
    private int head;
    private int size;
    private int start;
    private int end;

    GroupQueues(WindowKernel kernel, int offset, int stride) {
        this.kernel = kernel;
        this.offset = offset;
        this.stride = stride;
    }

    /** Promises, before any entry is added, that no queue will have more than so many. */
    public void limit(long entries) {
        mostEntries = (int) Math.min(entries, Integer.MAX_VALUE);
    }

    private static int high(long word) {
        return (int) (word >>> Integer.SIZE);
    }

    private static long pair(int low, int high) {
        return (long) high << Integer.SIZE | low;
    }

    /** Makes a group's queue the one that the other methods work on. */
    public void select(int group) {
        long[] state = kernel.state;
        at = group * kernel.width + offset;
        words = pages[(int) state[at + PAGE]];
        head = (int) state[at + HEAD];
        size = high(state[at + HEAD]);
        start = (int) state[at + BOUNDS];
        end = high(state[at + BOUNDS]);
    }

    /** Returns the array that has the entries, until one is added. */
    public long[] words() {
        return words;
    }

    public int size() {
        return size;
    }

    /** Returns where the oldest entry starts. */
    public int oldest() {
        return head;
    }

    public int newest() {
        return entry(size - 1);
    }

    /** Returns where an entry starts, counted from the oldest. */
    public int entry(int index) {
        int position = head + index * stride;
        return position + ((start - end) & ~((position - end) >> 31));
    }

    /** Adds an entry that is yet to be filled, and returns where it starts. */
    public int add() {
        if (size * stride == end - start) {
            grow();
        }
        resize(size + 1);
        return newest();
    }

    /** Adds an entry, and fills its first two words. */
    public void add(long first, long second) {
        int entry = add();
        words[entry] = first;
        words[entry + 1] = second;
    }

    public void removeOldest() {
        head = entry(1);
        resize(size - 1);
    }

    public void removeNewest() {
        resize(size - 1);
    }

    /**
     * Adds an entry to a queue that keeps just as many as its limit, and returns where it starts in {@link #words(int)}. It holds the
     * one that it replaces, or else zeros. This needs no selection, and is several times as fast as removing and adding.
     */
    public int rotate(int group) {
        long[] state = kernel.state;
        int ring = group * kernel.width + offset;
        long oldest = state[ring + HEAD];
        if (high(oldest) != mostEntries) {
            return addZeros(group);
        }
        long bounds = state[ring + BOUNDS];
        int beyond = (int) oldest + stride - high(bounds);
        state[ring + HEAD] = oldest + stride + (((int) bounds - high(bounds)) & ~(beyond >> 31));
        return (int) oldest;
    }

    private int addZeros(int group) {
        select(group);
        int entry = add();
        Arrays.fill(words, entry, entry + stride, 0);
        return entry;
    }

    public long[] words(int group) {
        return pages[(int) kernel.state[group * kernel.width + offset + PAGE]];
    }

    private void resize(int entries) {
        size = entries;
        kernel.state[at + HEAD] = pair(head, entries);
    }

    /** Selects a group, and replaces one word of each of its entries. */
    public void update(int group, int word, LongUnaryOperator change) {
        select(group);
        for (int index = 0; index < size; index++) {
            words[entry(index) + word] = change.applyAsLong(words[entry(index) + word]);
        }
    }

    /** A group with a few rows takes little, and one with more goes straight to a small limit. */
    private void grow() {
        int doubled =
                size == FIRST_ENTRIES && mostEntries <= 8 * size ? mostEntries : Math.max(2 * size, FIRST_ENTRIES);
        int entries = Math.min(doubled, mostEntries);
        long place = allocate(entries);
        long[] larger = pages[high(place)];
        System.arraycopy(words, head, larger, (int) place, end - head);
        System.arraycopy(words, start, larger, (int) place + end - head, head - start);
        free();
        words = larger;
        start = (int) place;
        head = start;
        end = start + entries * stride;
        kernel.state[at + BOUNDS] = pair(start, end);
        kernel.state[at + PAGE] = high(place);
    }

    /** Sizes are powers of two, but for the limit. */
    private int sizeClass(int entries) {
        return entries == mostEntries ? 0 : Integer.numberOfTrailingZeros(entries);
    }

    /** Returns the start and the page of a new ring. */
    private long allocate(int entries) {
        int length = Math.multiplyExact(entries, stride);
        if (length > MOST_SHARED_WORDS) {
            return pair(0, newPage(length));
        }
        long place = unused[sizeClass(entries)];
        if (place != 0) {
            unused[sizeClass(entries)] = pages[high(place)][(int) place];
            return place;
        }
        if (sharedPage == 0 || sharedWords + length > pages[sharedPage].length) {
            sharedPage = newPage(Math.max(length, Math.min(2 * pages[sharedPage].length, LARGEST_SHARED_PAGE)));
            sharedWords = 0;
        }
        sharedWords += length;
        return pair(sharedWords - length, sharedPage);
    }

    private int newPage(int length) {
        int page = emptyPages.isEmpty() ? pageCount++ : emptyPages.pop();
        pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
        pages[page] = new long[length];
        bytes += WindowKernel.bytesOf(length);
        return page;
    }

    /** Takes a group's ring back. The words that describe it must then be replaced. */
    void free(int group) {
        select(group);
        free();
        words = NO_WORDS;
    }

    private void free() {
        int length = end - start;
        int page = (int) kernel.state[at + PAGE];
        if (length > MOST_SHARED_WORDS) {
            pages[page] = NO_WORDS;
            emptyPages.push(page);
            bytes -= WindowKernel.bytesOf(length);
        } else if (length > 0) {
            pages[page][start] = unused[sizeClass(length / stride)];
            unused[sizeClass(length / stride)] = pair(start, page);
        }
    }

    /** Frees all pages. The words of all groups must be dropped too. */
    void freeAll() {
        pages = new long[][] {NO_WORDS};
        words = NO_WORDS;
        pageCount = 1;
        emptyPages.clear();
        sharedPage = 0;
        sharedWords = 0;
        Arrays.fill(unused, 0);
        bytes = 0;
    }

    /** Loads the words of some groups, and then their oldest entries. One loop would have fewer loads under way at once. */
    long fetch(int[] groups, int from, int to) {
        long[] state = kernel.state;
        int width = kernel.width;
        long sum = 0;
        for (int index = from; index < to; index++) {
            sum += state[groups[index] * width] + state[groups[index] * width + offset + PAGE];
        }
        for (int index = from; index < to; index++) {
            int ring = groups[index] * width + offset;
            long[] page = pages[(int) state[ring + PAGE]];
            int oldest = (int) state[ring + HEAD];
            sum += page[oldest] + page[Math.min(oldest + stride, page.length - 1)];
        }
        return sum;
    }

    long bytes(int group) {
        select(group);
        return WindowKernel.bytesOf(end - start);
    }

    long bytes() {
        return bytes;
    }
}
