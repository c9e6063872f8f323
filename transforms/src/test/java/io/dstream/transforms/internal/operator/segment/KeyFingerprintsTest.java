package io.dstream.transforms.internal.operator.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFingerprintsTest {
    private final KeyFingerprints seen = new KeyFingerprints(1 << 20);

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 100, 768, 5000})
    void theFirstAndTheLastOfAscendingKeysWithGapsAreKnownAgain(int count) {
        for (long returning : new long[] {0, 2, 2L * (count - 1)}) {
            seen.clear();

            assertThat(LongStream.range(0, count).noneMatch(index -> seen.repeats(2 * index)))
                    .isTrue();
            assertThat(seen.repeats(returning)).as("key %d", returning).isTrue();
            assertThat(seen.repeats(3)).isFalse();
        }
    }
}
