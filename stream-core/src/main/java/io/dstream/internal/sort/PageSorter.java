package io.dstream.internal.sort;

import io.dstream.internal.spill.RowPage;
import java.util.Arrays;

/**
 * Sorts the records of a page by key, stably: a radix sort from the top that spreads each range over the span of its own
 * words, and goes on to the next word where they are all equal.
 *
 * <p>A first word of narrow span, such as an id, lends its spare bits to the second, so few keys are read from the page again.
 */
final class PageSorter {
    /** The memory that it needs for each record. */
    static final int BYTES_PER_RECORD = 2 * (Long.BYTES + Integer.BYTES);

    private static final int MAX_DIGIT_BITS = 11;
    private static final int SMALL_RANGE = 24;
    private static final int COPIED_AT_ONCE = 64;

    private int size;
    private int[] counts = {};
    private byte[] bytes = {};
    private int[] records = {};
    private long[] words = {};
    private int[] spareRecords = {};
    private long[] spareWords = {};

    /** The ranges left to sort, each as its start, its end and the index of the word at hand. */
    private int[] pending = new int[3];

    private int pendingSize;

    // The least of the words that were last measured, and how far the greatest lies above it, without a sign.
    private long lowest;
    private long span;

    /** Forgets all records, and turns to those of a page. */
    void start(byte[] page) {
        bytes = page;
        size = 0;
    }

    /** Takes the records between two positions. Of equal keys, those that are taken first come first. */
    void add(int from, int to) {
        for (int record = from; record < to; ) {
            if (size == records.length) {
                records = Arrays.copyOf(records, size + size / 2 + SMALL_RANGE);
                words = Arrays.copyOf(words, records.length);
                spareWords = Arrays.copyOf(spareWords, records.length);
            }
            record = addWhileRoom(record, to);
        }
    }

    /** Takes the first word of each key too, and as a spare any second, and returns where it stopped. */
    private int addWhileRoom(int from, int to) {
        int count = size;
        int record = from;
        while (record < to && count < records.length) {
            int length = RowPage.length(bytes, record);
            long first = RowPage.keyWord(bytes, record, 0);
            spareWords[count] = RowPage.keyWords(bytes, record) > 1 ? RowPage.keyWord(bytes, record, 1) : 0;
            words[count] = first;
            records[count++] = record;
            record += length;
        }
        size = count;
        return record;
    }

    int size() {
        return size;
    }

    /** Returns where each record starts, in the order in which they were taken or have been sorted. */
    int[] records() {
        return records;
    }

    void sort() {
        if (spareRecords.length < size) {
            int capacity = records.length;
            // A range has at most twice as many buckets as records.
            counts = new int[Math.min(2 * capacity, 1 << MAX_DIGIT_BITS) + 1];
            spareRecords = new int[capacity];
        }
        if (size > 1) {
            lendSpareBits();
            push(0, size, 0);
        }
        while (pendingSize > 0) {
            pendingSize -= 3;
            sortRange(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
        }
    }

    /** Appends the leading bits of the second words to the first. That keeps their order, and only parts those that were equal. */
    private void lendSpareBits() {
        measure(words, 0, size);
        long lowestFirst = lowest;
        int spareBits = Long.numberOfLeadingZeros(span | 1) - 1;
        if (spareBits >= Byte.SIZE) {
            measure(spareWords, 0, size);
            int secondBits = Long.SIZE - Long.numberOfLeadingZeros(span);
            int lent = Math.min(spareBits, secondBits);
            joinWords(lowestFirst, lent, lowest, secondBits - lent);
        }
    }

    private void joinWords(long lowestFirst, int lent, long lowestSecond, int dropped) {
        for (int index = 0; index < size; index++) {
            words[index] = (words[index] - lowestFirst) << lent | (spareWords[index] - lowestSecond) >>> dropped;
        }
    }

    private void measure(long[] values, int from, int to) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int index = from; index < to; index++) {
            least = Math.min(least, values[index]);
            most = Math.max(most, values[index]);
        }
        lowest = least;
        span = most - least;
    }

    /**
     * Copies the sorted records to an empty page that has room for them, and appends a sample of each marked one to another.
     *
     * @param position how many bytes of their sorted run come before them
     */
    void copyTo(RowPage sorted, RowPage samples, long position) {
        for (int from = 0; from < size; from += COPIED_AT_ONCE) {
            copy(from, Math.min(from + COPIED_AT_ONCE, size), sorted, samples, position);
        }
    }

    /** Reads both ends of all the records first, since those loads do not wait for each other as the copies would. */
    private void copy(int from, int to, RowPage sorted, RowPage samples, long position) {
        for (int index = from; index < to; index++) {
            spareRecords[index] = RowPage.length(bytes, records[index]);
        }
        for (int index = from; index < to; index++) {
            spareWords[index] = RowPage.touch(bytes, records[index] + spareRecords[index]);
        }
        for (int index = from; index < to; index++) {
            sorted.append(bytes, records[index], spareRecords[index]);
            if (RowPage.isMarked(bytes, records[index])) {
                Samples.append(bytes, records[index], position + sorted.used, samples);
            }
        }
    }

    /** Takes up a range whose keys agree before a word. As no key starts another, they all have that word or none does. */
    private void nextWord(int from, int to, int word) {
        if (word < RowPage.keyWords(bytes, records[from])) {
            for (int index = from; index < to; index++) {
                words[index] = RowPage.keyWord(bytes, records[index], word);
            }
            push(from, to, word);
        }
    }

    private void push(int from, int to, int word) {
        if (pendingSize == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingSize);
        }
        pending[pendingSize++] = from;
        pending[pendingSize++] = to;
        pending[pendingSize++] = word;
    }

    private void sortRange(int from, int to, int word) {
        if (to - from <= SMALL_RANGE || isInOrder(from, to)) {
            finish(from, to, word);
        } else {
            spread(from, to, word);
        }
    }

    /** Sorts a range in which no word is far from its place, and takes up its ties. */
    private void finish(int from, int to, int word) {
        insertionSort(from, to);
        for (int start = nextTie(from, to), end; start < to; start = nextTie(end, to)) {
            end = start + 2;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            nextWord(start, end, word + 1);
        }
    }

    /** Returns the first word that equals the one after it, or the end. */
    private int nextTie(int from, int to) {
        for (int index = from + 1; index < to; index++) {
            if (words[index - 1] == words[index]) {
                return index - 1;
            }
        }
        return to;
    }

    private boolean isInOrder(int from, int to) {
        int index = from + 1;
        while (index < to && words[index - 1] <= words[index]) {
            index++;
        }
        return index == to;
    }

    private void insertionSort(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long word = words[next];
            int record = records[next];
            int at = next;
            for (; at > from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                records[at] = records[at - 1];
            }
            words[at] = word;
            records[at] = record;
        }
    }

    private void spread(int from, int to, int word) {
        measure(words, from, to);
        int bits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(Long.SIZE - Long.numberOfLeadingZeros(span) - bits, 0);
        int buckets = (int) (span >>> shift) + 1;
        countDigits(from, to, lowest, shift, buckets);
        scatter(from, to, lowest, shift);
        // Small buckets that follow each other are finished as one, which spares a mispredicted branch for each.
        int unfinished = from;
        for (int bucket = 0, start = from; bucket < buckets; start = counts[bucket++]) {
            if (counts[bucket] - start > SMALL_RANGE) {
                finish(unfinished, start, word);
                push(start, counts[bucket], word);
                unfinished = counts[bucket];
            }
        }
        finish(unfinished, to, word);
    }

    /** Leaves in the counts where each bucket starts. */
    private void countDigits(int from, int to, long lowest, int shift, int buckets) {
        Arrays.fill(counts, 0, buckets + 1, 0);
        counts[0] = from;
        for (int index = from; index < to; index++) {
            counts[(int) ((words[index] - lowest) >>> shift) + 1]++;
        }
        for (int bucket = 1; bucket < buckets; bucket++) {
            counts[bucket] += counts[bucket - 1];
        }
    }

    /** Leaves in the counts where each bucket ends. */
    private void scatter(int from, int to, long lowest, int shift) {
        for (int index = from; index < to; index++) {
            int target = counts[(int) ((words[index] - lowest) >>> shift)]++;
            spareWords[target] = words[index];
            spareRecords[target] = records[index];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRecords, from, records, from, to - from);
    }
}
