package io.dstream.sources.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.StringColumnBuffer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The JDK's decoder is the oracle. */
class Utf8ValidatorTest {
    @Test
    void rowsInPlaceAreJudgedEachAloneWhateverLiesBetweenThem() {
        int passed = 0;
        for (int seed = 0; seed < 4000; seed++) {
            Random random = new Random(seed);
            byte[] bytes = "aé日bc🐢d".repeat(40).getBytes(StandardCharsets.UTF_8);
            if (seed % 4 == 0) {
                bytes[random.nextInt(30)] = (byte) 0xFF;
            }
            StringColumnBuffer rows = new StringColumnBuffer();
            rows.borrow(bytes, 1 + random.nextInt(3));
            boolean areValid = true;
            for (int row = 0, start = 0, end = 0; row < rows.size(); row++) {
                if (random.nextInt(4) > 0) {
                    start = end + random.nextInt(seed % 5 == 0 ? 150 : 6);
                    end = start + random.nextInt(8);
                }
                rows.set(row, start, end);
                areValid &= isValid(bytes, start, end);
            }

            assertThat(Utf8Validator.passesInPlace(rows.column()))
                    .as("seed " + seed)
                    .isEqualTo(areValid);
            passed += areValid ? 1 : 0;
        }
        assertThat(passed).isBetween(500, 3500);
    }

    private static boolean isValid(byte[] bytes, int start, int end) {
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, end - start));
            return true;
        } catch (CharacterCodingException malformed) {
            return false;
        }
    }
}
