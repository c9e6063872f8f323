package io.dstream.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PagedLongArrayTest {
    private static final int SEVERAL_PAGES = 1_200_000;

    @Test
    void entriesOfAnyLengthStartAsZerosAndKeepTheirWords() {
        int[] lengths = new Random(1).ints(5_000, 1, 1_000).toArray();
        lengths[2_500] = SEVERAL_PAGES;
        PagedLongArray pages = new PagedLongArray();

        int used = 0;
        for (int length : lengths) {
            pages.reserve(used, length);
            assertThat(entry(pages, used, length)).containsOnly(0);
            Arrays.fill(pages.page(used), PagedLongArray.offset(used), PagedLongArray.offset(used) + length, used + 1);
            used += length;
        }

        int position = 0;
        for (int length : lengths) {
            assertThat(entry(pages, position, length)).containsOnly(position + 1);
            position += length;
        }
    }

    @Test
    void clearingZeroesFewWordsAndFreesMany() {
        PagedLongArray pages = new PagedLongArray();
        pages.reserve(0, 3);
        pages.page(0)[2] = 7;

        pages.clear(3);
        assertThat(entry(pages, 0, 3)).containsOnly(0);

        pages.reserve(0, SEVERAL_PAGES);
        pages.clear(SEVERAL_PAGES);
        assertThat(pages.bytes(0)).isZero();
    }

    private static long[] entry(PagedLongArray pages, int position, int length) {
        int start = PagedLongArray.offset(position);
        return Arrays.stream(pages.page(position), start, start + length)
                .distinct()
                .toArray();
    }
}
