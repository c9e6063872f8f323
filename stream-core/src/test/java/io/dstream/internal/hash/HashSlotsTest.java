package io.dstream.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashSlotsTest {
    @Test
    void entriesThatCameRoundFromTheEndAreFoundAfterGrowing() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            HashSlots slots = new HashSlots();
            int[] hashes =
                    random.ints(slots.capacity()).map(bits -> bits | 0x38).toArray();
            for (int number = 0; number < hashes.length; number++) {
                slots.add(hashes[number], number);
            }

            slots.reserve(hashes.length << (1 + round % 3));

            assertThat(IntStream.of(hashes).map(hash -> find(slots, hash)).toArray())
                    .isEqualTo(IntStream.range(0, hashes.length).toArray());
        }
    }

    @Test
    void slotsThatFillSeveralPagesKeepAllEntries() {
        HashSlots slots = new HashSlots();
        int count = 800_000;
        for (int number = 0; number < count; number++) {
            slots.reserve(number + 1);
            slots.add(scattered(number), number);
        }

        assertThat(IntStream.range(0, count).filter(number -> find(slots, scattered(number)) != number))
                .isEmpty();
    }

    /** Each step can be undone, so no two numbers have the same hash. */
    private static int scattered(int number) {
        int product = number * 0x9E3779B9;
        return product ^ product >>> 15;
    }

    private static int find(HashSlots slots, int hash) {
        int slot = slots.first(hash);
        while (slots.get(slot) != 0 && HashSlots.hashOf(slots.get(slot)) != hash) {
            slot = slots.next(slot);
        }
        return HashSlots.numberOf(slots.get(slot));
    }
}
