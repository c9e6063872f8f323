package io.dstream.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8SyntaxTest {
    @Test
    void everyPairOfFirstBytesIsJudgedAsTheJdkDoes() {
        for (int pair = 0; pair < 1 << 16; pair++) {
            for (int rest : new int[] {0x8080, 0xBFBF, 0x807F, 0x7F80, 0xC080}) {
                byte[] bytes = {(byte) (pair >> 8), (byte) pair, (byte) (rest >> 8), (byte) rest};
                check(bytes, 0, bytes.length);
            }
        }
    }

    @Test
    void damageAndCutsAreFoundAnywhereInText() {
        Random random = new Random(1);
        for (int round = 0; round < 50_000; round++) {
            StringBuilder text = new StringBuilder("a");
            for (int length = random.nextInt(round % 10 == 0 ? 2000 : 60); length > 0; length--) {
                text.appendCodePoint(random.nextInt(10) == 0 ? random.nextInt(1 << random.nextInt(21)) : 'a');
            }
            byte[] bytes = text.toString().getBytes(UTF_8);
            if (random.nextBoolean()) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            int end = random.nextInt(bytes.length + 1);
            check(bytes, random.nextInt(Math.min(end, 8) + 1), end);
        }
    }

    @Test
    void soIsEveryPairInLongText() {
        byte[] bytes = new byte[2 * Utf8Automaton.STRETCH];
        for (int pair = 0x8000; pair < 1 << 16; pair++) {
            for (int continuations = 0; continuations <= 2; continuations++) {
                Arrays.fill(bytes, (byte) 'a');
                ByteBuffer text = ByteBuffer.wrap(bytes).put("é".getBytes(UTF_8));
                text.position(Utf8Automaton.STRETCH - pair % 13).putShort((short) pair);
                Arrays.fill(bytes, text.position(), text.position() + continuations, (byte) 0xBF);
                check(bytes, 0, bytes.length);
            }
        }
    }

    @Test
    void asciiWordsInsideACharacterAreFound() {
        for (int at = Long.BYTES - 1; at < 2 * Utf8Automaton.STRETCH; at += Long.BYTES) {
            for (int gap : new int[] {0, Long.BYTES, Utf8Automaton.STRETCH}) {
                byte[] bytes = ("é" + "a".repeat(4 * Utf8Automaton.STRETCH)).getBytes(UTF_8);
                bytes[at] = (byte) 0xC3;
                bytes[at + 1 + gap] = (byte) 0xA9;
                check(bytes, 0, bytes.length);
            }
        }
    }

    private static void check(byte[] bytes, int start, int end) {
        ByteBuffer in = ByteBuffer.wrap(bytes, start, end - start);
        UTF_8.newDecoder().decode(in, CharBuffer.allocate(bytes.length), true);
        assertEquals(
                in.position(),
                Utf8Syntax.firstInvalid(bytes, start, end),
                () -> HexFormat.of().formatHex(Arrays.copyOfRange(bytes, start, end)));
    }
}
