package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Run;
import io.dstream.internal.exec.Workers;

/** A fixed number of ints, all zero at first. It has pages so that workers can share the cost of fresh memory. */
final class PagedIntArray {
    /** Large enough that collectors allocate a page where it will stay. */
    private static final int PAGE_BITS = 20;

    private static final int PAGE_LENGTH = 1 << PAGE_BITS;

    private final int[][] pages;
    private final int length;

    /** It must be made on the caller's thread. */
    PagedIntArray(int length, Run run) {
        this.length = length;
        this.pages = new int[(length + PAGE_LENGTH - 1) >>> PAGE_BITS][];
        Workers.of(run)
                .forEach(
                        pages.length,
                        page -> pages[page] = new int[Math.min(length - (page << PAGE_BITS), PAGE_LENGTH)]);
    }

    int length() {
        return length;
    }

    int get(int index) {
        return pages[index >>> PAGE_BITS][index & (PAGE_LENGTH - 1)];
    }

    void set(int index, int value) {
        pages[index >>> PAGE_BITS][index & (PAGE_LENGTH - 1)] = value;
    }

    /** Copies so many elements, from an index on, to a position in an array. */
    void getAll(int index, int[] into, int position, int count) {
        for (int done = 0; done < count; ) {
            int offset = (index + done) & (PAGE_LENGTH - 1);
            int some = Math.min(count - done, PAGE_LENGTH - offset);
            System.arraycopy(pages[(index + done) >>> PAGE_BITS], offset, into, position + done, some);
            done += some;
        }
    }

    /** Overwrites so many elements, from an index on, with the start of an array. */
    void setAll(int index, int[] values, int count) {
        for (int at = 0; at < count; at++) {
            set(index + at, values[at]);
        }
    }

    /** Adds to an element, and returns the sum. */
    int add(int index, int more) {
        return pages[index >>> PAGE_BITS][index & (PAGE_LENGTH - 1)] += more;
    }
}
