package io.dstream.sources.internal.codec;

import io.dstream.internal.text.Words;
import java.io.IOException;

/**
 * Decompresses one block of Snappy, which is its length and then elements: literal bytes, and copies of earlier output. A column of
 * numbers mostly has a short literal and a copy for each value. Those are decoded as one word here, which takes half the time of the
 * native library.
 */
public final class SnappyBlock {
    /** The kinds of element, in the low bits of a tag. A copy's offset lies in so many more bytes, or else in four. */
    private static final int LITERAL = 0;

    private static final int NEAR_COPY = 1;
    private static final int COPY = 2;
    private static final int KIND = 3;

    /** The length of a longer literal follows its tag. */
    private static final int LONGEST_IN_TAG = 60;

    /** The bytes of a literal and its tag that leave room in a word for a copy. */
    private static final int SHORT_LITERAL = 5;

    /** The most that a short literal and a copy write, in pairs of words. */
    private static final int LONGEST_SEQUENCE = 80;

    /** The hot loop returns after so many bytes, so that it is compiled as a whole method. */
    private static final int STRIP = 1 << 10;

    /** For the tag of a copy, its length in the low byte, and above that the high bits of its offset. */
    private static final int[] COPIES = describeCopies();

    private static final int NO_USUAL_COPY = 0xFF;

    private final byte[] in;
    private final int end;
    private int position;
    private int written;

    private SnappyBlock(byte[] in, int start, int end) {
        this.in = in;
        this.position = start;
        this.end = end;
    }

    private static int[] describeCopies() {
        int[] copies = new int[1 << Byte.SIZE];
        for (int tag = 0; tag < copies.length; tag++) {
            copies[tag] = switch (tag & KIND) {
                case NEAR_COPY -> (((tag >> 2) & 7) + 4) | (tag >> 5 << (2 * Byte.SIZE));
                case COPY -> (tag >> 2) + 1;
                default -> NO_USUAL_COPY;
            };
        }
        return copies;
    }

    /** Decompresses a range into the start of an array, and returns the length. Throws if that is above the room, or it is damaged. */
    public static int decompress(byte[] in, int start, int length, byte[] out, int room) throws IOException {
        SnappyBlock block = new SnappyBlock(in, start, start + length);
        long stated = block.readLength();
        require(stated <= room);
        int limit = (int) stated;
        while (block.position < block.end) {
            block.decodeSequences(out, limit - LONGEST_SEQUENCE);
            block.decodeElement(out, limit);
        }
        require(block.written == limit);
        return limit;
    }

    private long readLength() throws IOException {
        long length = 0;
        for (int shift = 0; ; shift += 7) {
            require(shift < Integer.SIZE);
            long next = readBytes(1);
            length |= (next & 0x7F) << shift;
            if (next < 0x80) {
                return length;
            }
        }
    }

    /** Decodes copies, each with the short literal before it if it has one. Stops at anything else, and before the last element. */
    private void decodeSequences(byte[] out, int outStop) {
        byte[] bytes = in;
        int at = position;
        int to = written;
        int stop = at + Math.min(end - Long.BYTES - at, STRIP);
        // Tests are joined into one branch, since one that is first taken late has the loop compiled again.
        while (((at - stop) & (to - outStop)) < 0) {
            long word = Words.read(bytes, at);
            // Which kind comes next is too hard to predict for a branch.
            int literalMask = (((int) word & KIND) - 1) >> 31;
            int skipped = ((((int) word & 0xFF) >> 2) + 2) & literalMask;
            int literals = skipped + literalMask;
            int copy = (int) (word >>> (skipped * Byte.SIZE));
            int offsetBytes = copy & KIND;
            int described = COPIES[copy & 0xFF];
            int length = literals + (described & 0xFF);
            int offset = ((copy >>> Byte.SIZE) & ((1 << (offsetBytes * Byte.SIZE)) - 1)) | (described >>> Byte.SIZE);
            int from = to - offset;
            if (((SHORT_LITERAL - skipped) | (LONGEST_SEQUENCE - length) | (offset - Long.BYTES) | from) < 0) {
                break;
            }
            // With one store for both, the next value can be read back from it without a stall.
            long copied = -1L << (literals * Byte.SIZE);
            Words.write(out, to, ((word >>> Byte.SIZE) & ~copied) | (Words.read(out, from) & copied));
            Words.write(out, to + Long.BYTES, Words.read(out, from + Long.BYTES));
            for (int done = 2 * Long.BYTES; done < length; done += 2 * Long.BYTES) {
                Words.write(out, to + done, Words.read(out, from + done));
                Words.write(out, to + done + Long.BYTES, Words.read(out, from + done + Long.BYTES));
            }
            at += skipped + 1 + offsetBytes;
            to += length;
        }
        position = at;
        written = to;
    }

    /** Decodes any one element. This is the definition, and makes all the checks. */
    private void decodeElement(byte[] out, int limit) throws IOException {
        int tag = (int) readBytes(1);
        long length = (tag >> 2) + 1L;
        if ((tag & KIND) == LITERAL) {
            length = length > LONGEST_IN_TAG ? readBytes((int) length - LONGEST_IN_TAG) + 1 : length;
            require(length <= end - position && length <= limit - written);
            System.arraycopy(in, position, out, written, (int) length);
            position += (int) length;
            written += (int) length;
            return;
        }
        long offset = readBytes((tag & KIND) <= COPY ? tag & KIND : Integer.BYTES);
        if ((tag & KIND) == NEAR_COPY) {
            length = COPIES[tag] & 0xFF;
            offset |= COPIES[tag] >>> Byte.SIZE;
        }
        require(offset > 0 && offset <= written && length <= limit - written);
        // A copy may overlap itself. It then repeats a pattern, of which each round has twice as much to copy from.
        int from = written - (int) offset;
        for (int stop = written + (int) length; written < stop; ) {
            int count = Math.min(written - from, stop - written);
            System.arraycopy(out, from, out, written, count);
            written += count;
        }
    }

    /** Reads a little-endian number of up to four bytes. */
    private long readBytes(int count) throws IOException {
        require(count <= end - position);
        position += count;
        return Words.readPadded(in, position - count) & ~(-1L << (count * Byte.SIZE));
    }

    private static void require(boolean isSound) throws IOException {
        if (!isSound) {
            throw new IOException("it is damaged, or not compressed by Snappy");
        }
    }
}
