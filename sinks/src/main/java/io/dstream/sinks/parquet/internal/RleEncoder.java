package io.dstream.sinks.parquet.internal;

import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Encodes levels and dictionary indexes as runs, each of one repeated number or of groups of eight in packed bits. */
final class RleEncoder {
    private static final int GROUP = 8;

    /** A shorter run saves too little to be worth interrupting the packed bits. */
    private static final int SHORTEST_RUN = 2 * GROUP;

    private RleEncoder() {}

    /** Writes levels up to a highest, after their length. */
    static void writeLevels(int[] levels, int count, int highest, PageBuffer out) {
        int start = leaveRoomForLength(out);
        write(levels, count, ParquetFormat.bitWidth(highest), out);
        fillInLength(start, out);
    }

    /** Does the same for levels that are all the highest. */
    static void writeEqualLevels(int highest, int count, PageBuffer out) {
        int start = leaveRoomForLength(out);
        writeRun(highest, count, ParquetFormat.bitWidth(highest), out);
        fillInLength(start, out);
    }

    private static int leaveRoomForLength(PageBuffer out) {
        out.writeLow(0, Integer.BYTES);
        return out.size;
    }

    private static void fillInLength(int start, PageBuffer out) {
        ByteBuffer.wrap(out.array).order(ByteOrder.LITTLE_ENDIAN).putInt(start - Integer.BYTES, out.size - start);
    }

    static void write(int[] numbers, int count, int width, PageBuffer out) {
        int unwritten = 0;
        for (int next = 0; next < count; ) {
            int end = endOfRun(numbers, next, count);
            // Equal numbers are one run however few, as they are from writeEqualLevels.
            if (end - next >= Math.min(SHORTEST_RUN, count)) {
                writePacked(numbers, unwritten, next, width, out);
                writeRun(numbers[next], end - next, width, out);
                unwritten = end;
                next = end;
            } else {
                next += GROUP;
            }
        }
        writePacked(numbers, unwritten, count, width, out);
    }

    private static int endOfRun(int[] numbers, int start, int count) {
        int end = start + 1;
        while (end < count && numbers[end] == numbers[start]) {
            end++;
        }
        return end;
    }

    private static void writeRun(int number, int length, int width, PageBuffer out) {
        out.writeVarInt(length << 1);
        out.writeLow(number, (width + Byte.SIZE - 1) / Byte.SIZE);
    }

    /** Only the last numbers of a page may leave a group unfilled. */
    private static void writePacked(int[] numbers, int from, int to, int width, PageBuffer out) {
        int groups = (to - from + GROUP - 1) / GROUP;
        if (groups == 0) {
            return;
        }
        out.writeVarInt((groups << 1) | 1);
        byte[] bytes = out.reserve((long) groups * width);
        int end = out.size + groups * width;
        int position = out.size;
        long word = 0;
        int used = 0;
        for (int index = from; index < to; index++) {
            word |= (long) numbers[index] << used;
            used += width;
            Words.write(bytes, position, word);
            position += used >>> 3;
            word >>>= used & ~7;
            used &= 7;
        }
        Arrays.fill(bytes, Math.min(position + Integer.signum(used), end), end, (byte) 0);
        out.size = end;
    }
}
