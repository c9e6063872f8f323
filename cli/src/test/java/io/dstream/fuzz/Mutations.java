package io.dstream.fuzz;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Changes to binary data, aimed at its counts and lengths. */
final class Mutations {
    private Mutations() {}

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns a number that is small, or near another, or at the edge of some width. */
    static long number(long old, Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> random.nextInt(-2, 40);
            case 1 -> old + random.nextInt(-2, 3);
            case 2 -> (1L << random.nextInt(32)) - random.nextInt(2);
            case 3 -> (1L << pick(random, List.of(7, 15, 31, 32, 63))) - random.nextInt(3);
            default -> random.nextLong() >> random.nextInt(64);
        };
    }

    /** Returns the bytes after a few changes, most of which leave the rest in place. */
    static byte[] of(byte[] sound, Random random) {
        byte[] bytes = once(sound, random);
        return random.nextInt(3) == 0 ? of(bytes, random) : bytes;
    }

    private static byte[] once(byte[] bytes, Random random) {
        if (bytes.length == 0) {
            return varint(number(0, random));
        }
        // Counts tend to come first.
        int at = random.nextInt(random.nextInt(3) == 0 ? Math.min(bytes.length, 16) : bytes.length);
        int from = random.nextInt(bytes.length);
        long number = number(bytes[at], random);
        return switch (random.nextInt(10)) {
            case 0, 1 -> replace(bytes, at, 1, (byte) (bytes[at] ^ (1 << random.nextInt(8))));
            case 2, 3 -> replace(bytes, at, 1, (byte) number);
            case 4 -> replace(bytes, at & -4, 4, fixed(number, 4));
            case 5 -> replace(bytes, at & -8, 8, fixed(number, 8));
            case 6 -> replace(bytes, at, random.nextBoolean() ? 1 : varint(number).length, varint(number));
            case 7 -> replace(bytes, at, 8, Arrays.copyOfRange(bytes, from, from + 8));
            case 8 -> replace(bytes, at, random.nextBoolean() ? random.nextInt(9) : bytes.length);
            default -> replace(bytes, at, 0, repeated(bytes, at, random));
        };
    }

    private static byte[] repeated(byte[] bytes, int at, Random random) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int length = Math.min(1 + random.nextInt(4), bytes.length - at);
        for (int count = 1 << random.nextInt(16); count > 0; count--) {
            out.write(bytes, at, length);
        }
        return out.toByteArray();
    }

    private static byte[] replace(byte[] bytes, int at, int length, byte... others) {
        int end = Math.min(at + length, bytes.length);
        return concat(Arrays.copyOf(bytes, at), others, Arrays.copyOfRange(bytes, end, bytes.length));
    }

    static byte[] concat(byte[]... pieces) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Arrays.stream(pieces).forEach(out::writeBytes);
        return out.toByteArray();
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] fixed(long number, int width) {
        return Arrays.copyOf(littleEndian(new byte[Long.BYTES]).putLong(number).array(), width);
    }

    static byte[] varint(long number) {
        return number >>> 7 == 0
                ? new byte[] {(byte) number}
                : concat(new byte[] {(byte) (number | 0x80)}, varint(number >>> 7));
    }
}
