package io.dstream.transforms.internal.function.aggregate.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GroupLogTest {
    private static final int GROUPS = 100;

    private final GroupLog log = new GroupLog();
    private final long[] chains = new long[GROUPS];

    @Test
    void bytesOfAnyLengthsComeBackInOrderAcrossPages() {
        Random random = new Random(1);
        byte[] source = new byte[20_000];
        random.nextBytes(source);
        ByteArrayOutputStream[] expected = new ByteArrayOutputStream[GROUPS];
        Arrays.setAll(expected, group -> new ByteArrayOutputStream());
        for (int row = 0; row < 100_000; row++) {
            int group = random.nextInt(GROUPS);
            int length = random.nextInt(row % 100 == 0 ? source.length : 40);
            int from = random.nextInt(source.length - length + 1);
            chains[group] = log.append(chains[group], source, from, from + length);
            expected[group].write(source, from, length);
        }

        for (int group = 0; group < GROUPS; group++) {
            byte[] copy = new byte[log.length(chains[group])];
            log.copy(chains[group], copy, copy.length);
            assertThat(Arrays.mismatch(copy, expected[group].toByteArray())).isEqualTo(-1);
        }
    }

    @Test
    void longsComeBackToTheirGroupAfterOthersWereCleared() {
        log.append(GroupLog.EMPTY, -1);
        log.clear();
        assertThat(log.bytes()).isZero();

        for (int value = 0; value < 1_000 * GROUPS; value++) {
            chains[value % GROUPS] = log.append(chains[value % GROUPS], value);
        }

        long[] copy = new long[1_000];
        assertThat(log.copy(chains[7], copy)).isEqualTo(copy.length);
        Arrays.sort(copy);
        assertThat(copy)
                .isEqualTo(LongStream.range(0, 1_000).map(n -> n * GROUPS + 7).toArray());
    }
}
