package io.dstream.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RepeatedStringsTest {
    @Test
    void textsThatDifferInOneByteOrInLengthAreToldApart() {
        Random random = new Random(1);
        String[] pieces = {"\0", "\0", "\0", "a", "\u000f", "é"};
        for (int row = 0; row < 50_000; row++) {
            StringBuilder text = new StringBuilder();
            for (int left = random.nextInt(18); left > 0; left--) {
                text.append(pieces[random.nextInt(pieces.length)]);
            }
            int spare = random.nextInt(12);
            byte[] bytes = ("x" + text + "y".repeat(spare)).getBytes(UTF_8);

            assertThat(RepeatedStrings.decode(bytes, 1, bytes.length - spare, row))
                    .isEqualTo(text.toString());
        }
    }

    @Test
    void shortTextThatRepeatsIsMostlyOneString() {
        byte[] bytes = "residential".getBytes(UTF_8);

        assertThat(IntStream.range(0, 1000)
                        .mapToObj(row -> RepeatedStrings.decode(bytes, 0, bytes.length, row))
                        .mapToInt(System::identityHashCode)
                        .distinct()
                        .count())
                .isLessThan(200);
    }
}
