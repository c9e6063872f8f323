package io.dstream.sources.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Settings;
import io.dstream.internal.exec.Driver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;

class Bzip2InputTest {
    private final Random random = new Random(5);

    private static byte[] compress(byte[] text) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(stored, 1)) {
            out.write(text);
        }
        return stored.toByteArray();
    }

    private static byte[] decompress(byte[] stored) throws IOException {
        return new Bzip2Input(new ByteArrayInputStream(stored), null).readAllBytes();
    }

    private byte[] text(int length, int values, int longestRun) {
        byte[] text = new byte[length];
        for (int at = 0; at < length; ) {
            int end = Math.min(length, at + 1 + random.nextInt(longestRun));
            Arrays.fill(text, at, end, (byte) ~random.nextInt(1 + random.nextInt(values)));
            at = end;
        }
        return text;
    }

    @Test
    void readsWhatAnotherEncoderWrites() throws IOException {
        for (int length : new int[] {0, 1, 4, 5, 700, 7000, 130_000}) {
            for (int values : new int[] {1, 3, 256}) {
                for (int longestRun : new int[] {1, 6, 600}) {
                    byte[] text = text(length, values, longestRun);

                    assertThat(decompress(compress(text))).isEqualTo(text);
                }
            }
        }
    }

    @Test
    void textThatRepeatsHasManyCycles() throws IOException {
        for (int period : new int[] {2, 7, 3000}) {
            byte[] unit = text(period, 256, 1);
            byte[] text = new byte[42_000];
            for (int at = 0; at < text.length; at++) {
                text[at] = unit[at % period];
            }

            assertThat(decompress(compress(text))).isEqualTo(text);
        }
    }

    @Test
    void blocksThatAreReadAheadComeInOrderAndBeforeTheDamage() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        for (int member = 0; member < 20; member++) {
            byte[] part = text(random.nextInt(20_000), 30, 5);
            text.write(part);
            stored.write(compress(part));
        }
        stored.write('x');

        byte[] read = Driver.run(Settings.defaults().withThreads(4), run -> {
            ByteArrayOutputStream sound = new ByteArrayOutputStream();
            assertThatThrownBy(
                            () -> new Bzip2Input(new ByteArrayInputStream(stored.toByteArray()), run).transferTo(sound))
                    .isInstanceOf(IOException.class);
            return sound.toByteArray();
        });

        assertThat(read).isEqualTo(text.toByteArray());
    }

    /** Randomising changes no byte of a block as short as these, so only its flag need be set. */
    @Test
    void randomisedBlockIsRead() throws IOException {
        for (int length = 300; length < 316; length++) {
            byte[] text = text(length, 40, 2);
            byte[] stored = compress(text);
            stored[14] |= (byte) 0x80;

            assertThat(decompress(stored)).isEqualTo(text);
        }
    }

    @Test
    void damageIsNeverSilent() throws IOException {
        byte[] text = text(9000, 30, 3);
        byte[] sound = compress(text);
        int rounds = 2000;
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] stored = sound.clone();
            stored[random.nextInt(round % 2 == 0 ? 200 : stored.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(decompress(stored)).isEqualTo(text);
            } catch (IOException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(rounds * 9 / 10);
    }
}
