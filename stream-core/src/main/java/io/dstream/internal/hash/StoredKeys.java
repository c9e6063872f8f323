package io.dstream.internal.hash;

import io.dstream.internal.text.Words;

/** The keys of a table, by their numbers. Most have one word or two, and those take no more room than that. */
final class StoredKeys {
    private static final int LONG_KEYS = 3;

    /**
     * The words of each entry: a key's first word; then its second, or the first again if it has no other; and then the length
     * and position of the rest. It is as many as the longest key needs.
     */
    private int width = 1;

    private PagedLongArray entries = new PagedLongArray();
    private final PagedLongArray rests = new PagedLongArray();
    private int restsUsed;
    private int size;

    StoredKeys() {
        entries.reserve(0, LONG_KEYS);
    }

    int size() {
        return size;
    }

    boolean isOneWordEach() {
        return width == 1;
    }

    long bytes() {
        long used = (long) size * width;
        return Math.max(used, restsUsed) > PagedLongArray.MOST_WORDS
                ? Long.MAX_VALUE / 1024
                : entries.bytes(used) + rests.bytes(restsUsed);
    }

    long firstWord(int number) {
        return entries.page(number * width)[PagedLongArray.offset(number * width)];
    }

    boolean hasLongKeys() {
        return width == LONG_KEYS;
    }

    /** Loads both ends of what follows the first two words of a key, among long ones. */
    long fetchRest(int number) {
        long rest = entries.page(number * width)[PagedLongArray.offset(number * width) + 2];
        long[] page = rests.page((int) rest);
        int first = PagedLongArray.offset((int) rest);
        return page[first] + page[first + Math.max((int) (rest >>> Integer.SIZE) - 1, 0)];
    }

    /** Returns 0 if a key starts with two words, or is the one word that both are. */
    long difference(int number, long first, long second) {
        long[] page = entries.page(number * width);
        int at = PagedLongArray.offset(number * width);
        return (page[at] ^ first) | (page[at + (width >> 1)] ^ second);
    }

    /** No key is the start of another, so two that differ do so within both. */
    boolean holds(int number, long[] words, int start, int end) {
        if (difference(number, words[start], words[Math.min(start + 1, end - 1)]) != 0) {
            return false;
        }
        if (end - start <= 2) {
            return true;
        }
        if (width < LONG_KEYS) {
            return false;
        }
        int rest = (int) entries.page(number * width)[PagedLongArray.offset(number * width) + 2];
        long[] page = rests.page(rest);
        for (int word = start + 2, at = PagedLongArray.offset(rest); word < end; word++, at++) {
            if (words[word] != page[at]) {
                return false;
            }
        }
        return true;
    }

    /** Adds a key, and returns its number. */
    int add(long[] words, int start, int end) {
        int length = end - start;
        if (length > width && width < LONG_KEYS) {
            widen(Math.min(length, LONG_KEYS));
        }
        int position = size * width;
        entries.reserve(position, width);
        long[] page = entries.page(position);
        int at = PagedLongArray.offset(position);
        page[at] = words[start];
        page[at + (width >> 1)] = words[Math.min(start + 1, end - 1)];
        if (length > 2) {
            page[at + 2] = (long) (length - 2) << Integer.SIZE | addRest(words, start + 2, end);
        }
        return size++;
    }

    private int addRest(long[] words, int start, int end) {
        int position = restsUsed;
        rests.reserve(position, end - start);
        long[] page = rests.page(position);
        for (int word = start, at = PagedLongArray.offset(position); word < end; word++, at++) {
            page[at] = words[word];
        }
        restsUsed += end - start;
        return position;
    }

    private void widen(int newWidth) {
        PagedLongArray wider = new PagedLongArray();
        wider.reserve(0, LONG_KEYS);
        for (int number = 0; number < size; number++) {
            long[] page = entries.page(number * width);
            int at = PagedLongArray.offset(number * width);
            int position = number * newWidth;
            wider.reserve(position, newWidth);
            wider.page(position)[PagedLongArray.offset(position)] = page[at];
            wider.page(position)[PagedLongArray.offset(position) + 1] = page[at + (width >> 1)];
        }
        entries = wider;
        width = newWidth;
    }

    /** Returns how many words {@link #copy} writes for some keys. */
    long words(int from, int to) {
        long total = 2L * (to - from);
        for (int number = from; width == LONG_KEYS && number < to; number++) {
            total += entries.page(number * width)[PagedLongArray.offset(number * width) + 2] >>> Integer.SIZE;
        }
        return total;
    }

    /** Writes some keys, each as two words or more, and notes where they start. */
    void copy(int from, int to, byte[] bytes, int[] starts) {
        for (int number = from, next = 0; number < to; number++) {
            long[] page = entries.page(number * width);
            int at = PagedLongArray.offset(number * width);
            starts[number - from] = next;
            Words.write(bytes, next, page[at]);
            Words.write(bytes, next + Long.BYTES, page[at + (width >> 1)]);
            next += 2 * Long.BYTES;
            if (width == LONG_KEYS && page[at + 2] != 0) {
                int rest = (int) page[at + 2];
                int length = (int) (page[at + 2] >>> Integer.SIZE);
                long[] words = rests.page(rest);
                for (int word = PagedLongArray.offset(rest), end = word + length; word < end; word++) {
                    Words.write(bytes, next, words[word]);
                    next += Long.BYTES;
                }
            }
        }
    }

    void clear() {
        entries.clear(size * width);
        entries.reserve(0, LONG_KEYS);
        rests.clear(restsUsed);
        restsUsed = 0;
        size = 0;
        width = 1;
    }
}
