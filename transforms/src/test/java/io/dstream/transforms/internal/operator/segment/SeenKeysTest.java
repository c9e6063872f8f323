package io.dstream.transforms.internal.operator.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeenKeysTest {
    private static final int NO_RETURN = -1;

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 100, 768, 5000})
    void theFirstAndTheLatestOfAscendingKeysWithGapsAreKnownAgain(int count) {
        for (long returning : new long[] {0, 2, 2L * (count - 1)}) {
            long[] keys = LongStream.concat(
                            LongStream.range(0, count).map(index -> 2 * index), LongStream.of(3, returning))
                    .toArray();

            assertThat(firstReturn(keys, 4, 100)).as("key %d", returning).isEqualTo(count + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 5000, 5001})
    void everyKeyOfAStartThatCountsUpByOneIsKnownAgain(int keysInMorsel) {
        for (long returning = -10; returning < 4990; returning += 499) {
            long[] keys = LongStream.concat(LongStream.range(-10, 4990), LongStream.of(4991, 4990, returning))
                    .toArray();

            assertThat(firstReturn(keys, 8, keysInMorsel)).isEqualTo(5002);
        }
    }

    @Test
    void whatIsForgottenDependsOnNeitherPartitionsNorMorsels() {
        int forgetful = 0;
        for (int seed = 0; seed < 20; seed++) {
            long[] keys = new Random(seed).longs(20_000, 0, 500_000).toArray();
            int found = firstReturn(keys, 1, keys.length);
            Set<Long> earlier = new HashSet<>();
            int first = IntStream.range(0, keys.length)
                    .filter(index -> !earlier.add(keys[index]))
                    .findFirst()
                    .orElseThrow();
            forgetful += found > first ? 1 : 0;

            assertThat(Arrays.copyOf(keys, found)).contains(keys[found]);
            assertThat(firstReturn(keys, 2, 3)).isEqualTo(found);
            assertThat(firstReturn(keys, 8, 1000)).isEqualTo(found);
        }
        assertThat(forgetful).isPositive();
    }

    /** Every second morsel starts within the last segment of the one before. */
    private static int firstReturn(long[] keys, int partitions, int keysInMorsel) {
        List<SeenKeys> seen = IntStream.range(0, partitions)
                .mapToObj(partition -> new SeenKeys(partition, partitions, 1 << 20))
                .toList();
        LongColumnBuffer column = new LongColumnBuffer(Type.INT64);
        System.arraycopy(keys, 0, column.resize(keys.length), 0, keys.length);
        Chunk chunk = Chunk.of(Schema.of(new Field("key", Type.INT64)), column.column());
        KeyFingerprints fingerprints = new KeyFingerprints(partitions);
        for (int from = 0; from < keys.length; from += keysInMorsel) {
            int[] rows = IntStream.range(from - from / keysInMorsel % 2, Math.min(from + keysInMorsel, keys.length))
                    .toArray();
            fingerprints.take(chunk, new int[] {0}, rows, rows.length);
            int index =
                    seen.stream().mapToInt(some -> some.add(fingerprints)).min().orElseThrow();
            if (index != KeyFingerprints.NONE) {
                return rows[index];
            }
        }
        return NO_RETURN;
    }
}
