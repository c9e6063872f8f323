package io.dstream.sources.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

/** The native library is the oracle. */
class SnappyBlockTest {
    private static final int MARGIN = 100;
    private static final byte UNTOUCHED = 77;

    @Test
    void readsWhatTheLibraryMakesOfNumbers() throws IOException {
        Random random = new Random(1);
        for (int bits = 0; bits < Long.SIZE; bits += 3) {
            ByteBuffer numbers = ByteBuffer.allocate(100_000).order(ByteOrder.LITTLE_ENDIAN);
            while (numbers.hasRemaining()) {
                numbers.putLong(random.nextLong() >>> bits);
            }
            assertThat(decompress(Snappy.compress(numbers.array()), numbers.capacity()))
                    .isEqualTo(numbers.array());
        }
    }

    @Test
    void readsRunsOfSortedNumbers() throws IOException {
        Random random = new Random(2);
        for (int bits = 1; bits < 40; bits++) {
            ByteBuffer numbers = ByteBuffer.allocate(70_000 + bits).order(ByteOrder.LITTLE_ENDIAN);
            numbers.position(bits % Long.BYTES);
            for (long number = random.nextLong(); numbers.remaining() >= Long.BYTES; ) {
                number += random.nextLong(1L << bits);
                numbers.putLong(number);
            }
            assertThat(decompress(Snappy.compress(numbers.array()), numbers.capacity()))
                    .as(bits + " bits")
                    .isEqualTo(numbers.array());
        }
    }

    @Test
    void refusesARunWithNoWordBeforeIt() {
        ByteBuffer block = ByteBuffer.allocate(2 + 4 * 32).put(new byte[] {-128, 2});
        while (block.hasRemaining()) {
            block.put(new byte[] {0, 42, 0b1101, 8});
        }
        assertThatIOException().isThrownBy(() -> decompress(block.array(), 256));
    }

    @Test
    void readsEveryKindOfElementInAnyOrder() throws IOException {
        for (int seed = 0; seed < 2000; seed++) {
            byte[] block = randomBlock(new Random(seed));
            byte[] expected = Snappy.uncompress(block);
            assertThat(decompress(block, expected.length)).as("seed " + seed).isEqualTo(expected);
        }
    }

    @Test
    void refusesTheDamageThatTheLibraryRefuses() throws IOException {
        int refused = 0;
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            byte[] sound = randomBlock(random);
            int length = Snappy.uncompressedLength(sound);
            byte[] block = Arrays.copyOf(sound, sound.length - (seed % 10 == 0 ? 1 : 0));
            if (block.length > 2) {
                block[random.nextInt(2, block.length)] = (byte) random.nextInt();
            }
            if (Snappy.isValidCompressedBuffer(block) && Snappy.uncompressedLength(block) == length) {
                assertThat(decompress(block, length)).as("seed " + seed).isEqualTo(Snappy.uncompress(block));
            } else {
                assertThatIOException().as("seed " + seed).isThrownBy(() -> decompress(block, length));
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 2500);
    }

    @Test
    void refusesALengthThatIsEndlessOrAboveTheRoom() throws IOException {
        byte[] block = Snappy.compress(new byte[200]);

        assertThatIOException().isThrownBy(() -> decompress(block, 199));
        assertThatIOException().isThrownBy(() -> decompress(new byte[] {-128, -128, -128, -128, -128, 0}, 10));
        assertThatIOException().isThrownBy(() -> decompress(new byte[0], 10));
    }

    /** Puts the block in the middle of an array, and checks that nothing is written beyond the room. */
    private static byte[] decompress(byte[] block, int room) throws IOException {
        byte[] in = new byte[block.length + 2 * MARGIN];
        System.arraycopy(block, 0, in, MARGIN, block.length);
        byte[] out = new byte[room + MARGIN];
        Arrays.fill(out, UNTOUCHED);
        try {
            return Arrays.copyOf(out, SnappyBlock.decompress(in, MARGIN, block.length, out, room));
        } finally {
            assertThat(Arrays.copyOfRange(out, room, out.length)).containsOnly(UNTOUCHED);
        }
    }

    /** Has elements that the library reads but never writes. */
    private static byte[] randomBlock(Random random) {
        ByteArrayOutputStream elements = new ByteArrayOutputStream();
        int length = 0;
        for (int left = random.nextInt(150); left > 0; left--) {
            int kind = length == 0 ? 0 : random.nextInt(4);
            int offset = 1 + random.nextInt(Math.max(1, Math.min(length, random.nextBoolean() ? 20 : 2047)));
            int count = kind == 1 ? random.nextInt(4, 12) : 1 + random.nextInt(random.nextBoolean() ? 6 : 64);
            if (kind == 0) {
                int lengthBytes = count > 60 || random.nextInt(10) == 0 ? random.nextInt(1, 5) : 0;
                elements.write((lengthBytes == 0 ? count - 1 : 59 + lengthBytes) << 2);
                writeBytes(elements, count - 1, lengthBytes);
                random.ints(count).forEach(elements::write);
            } else {
                elements.write(kind == 1 ? (offset >> 8 << 5) | ((count - 4) << 2) | 1 : ((count - 1) << 2) | kind);
                writeBytes(elements, offset, kind == 3 ? 4 : kind);
            }
            length += count;
        }
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        block.write(length | 0x80);
        block.write(length >> 7);
        block.writeBytes(elements.toByteArray());
        return block.toByteArray();
    }

    private static void writeBytes(ByteArrayOutputStream out, int number, int count) {
        for (int index = 0; index < count; index++) {
            out.write(number >> (index * Byte.SIZE));
        }
    }
}
