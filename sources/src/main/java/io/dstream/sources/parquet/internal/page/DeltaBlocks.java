package io.dstream.sources.parquet.internal.page;

import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;

/**
 * A sequence of integers as a first one and blocks of differences. A block gives its least difference and the bit width of
 * each of its parts, in which the excess over that is packed.
 */
final class DeltaBlocks {
    private static final int LARGEST_BLOCK = 1 << 20;

    private final PageBytes in;
    private final int partSize;
    private final byte[] widths;
    private long left;
    private boolean isAtFirst = true;
    private long last;
    private long least;
    private int nextPart;
    private int width;
    private int leftInPart;

    DeltaBlocks(PageBytes in) {
        this.in = in;
        long blockSize = in.readVarLong();
        long parts = in.readVarLong();
        ParquetDecodingException.damageUnless(
                parts > 0 && parts <= blockSize && blockSize <= LARGEST_BLOCK && blockSize % (parts * Byte.SIZE) == 0,
                "a block of differences has an impossible size");
        partSize = (int) (blockSize / parts);
        widths = new byte[(int) parts];
        nextPart = widths.length;
        left = in.readVarLong();
        last = readSigned();
    }

    /** Returns a whole sequence of at most so many lengths, and moves past it. */
    static int[] readLengths(PageBytes in, int most) {
        DeltaBlocks deltas = new DeltaBlocks(in);
        ParquetDecodingException.damageUnless(
                deltas.left >= 0 && deltas.left <= most, "a page has more lengths than values");
        in.claim(deltas.left * Integer.BYTES, "a list of lengths");
        int[] lengths = new int[(int) deltas.left];
        long[] some = new long[Math.min(lengths.length, 1 << 10)];
        for (int done = 0; done < lengths.length; ) {
            int count = Math.min(lengths.length - done, some.length);
            deltas.read(some, count);
            for (int index = 0; index < count; index++) {
                lengths[done++] = (int) some[index];
            }
        }
        in.takeBits((long) deltas.leftInPart * deltas.width);
        return lengths;
    }

    void read(long[] out, int count) {
        ParquetDecodingException.damageUnless(count <= left, "a page ends before its values do");
        left -= count;
        int done = 0;
        if (isAtFirst) {
            out[done++] = last;
            isAtFirst = false;
        }
        while (done < count) {
            if (leftInPart == 0) {
                startPart();
            }
            int some = Math.min(leftInPart, count - done);
            long firstBit = in.takeBits((long) some * width);
            if (width <= RleDecoder.BITS_OF_ONE_READ) {
                addUp(in.bytes, firstBit, out, done, done + some);
            } else {
                addUpWide(in.bytes, firstBit, out, done, done + some);
            }
            leftInPart -= some;
            done += some;
        }
    }

    private void startPart() {
        if (nextPart == widths.length) {
            least = readSigned();
            for (int part = 0; part < widths.length; part++) {
                widths[part] = (byte) in.readByte();
            }
            nextPart = 0;
        }
        width = widths[nextPart++] & 0xFF;
        ParquetDecodingException.damageUnless(width <= Long.SIZE, "a bit width is out of range");
        leftInPart = partSize;
    }

    private void addUp(byte[] bytes, long firstBit, long[] out, int from, int to) {
        long mask = (1L << width) - 1;
        long bit = firstBit;
        long sum = last;
        for (int index = from; index < to; index++) {
            sum += least + (Words.read(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask);
            out[index] = sum;
            bit += width;
        }
        last = sum;
    }

    private void addUpWide(byte[] bytes, long firstBit, long[] out, int from, int to) {
        int start = (int) (firstBit >>> 3);
        int bit = (int) (firstBit & 7);
        long mask = -1L >>> -width;
        long sum = last;
        for (int index = from; index < to; index++) {
            int position = start + (bit >>> 3);
            // A ninth byte moves in two steps, to vanish when the value starts on a byte.
            long bits = (Words.read(bytes, position) >>> (bit & 7))
                    | ((long) bytes[position + Long.BYTES] << 1 << (63 - (bit & 7)));
            sum += least + (bits & mask);
            out[index] = sum;
            bit += width;
        }
        last = sum;
    }

    private long readSigned() {
        long zigzag = in.readVarLong();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
