package io.dstream.sources.internal.codec;

import io.dstream.internal.text.Words;
import java.io.IOException;

/**
 * Decompresses one block of Snappy, which is its length and then elements: literal bytes, and copies of earlier output. A column of
 * numbers mostly has a short literal and a copy for each value. Those are decoded as one word here, which takes under half the time of the
 * native library.
 */
public final class SnappyBlock {
    /** The kinds of element, in the low bits of a tag. A copy's offset lies in so many more bytes, or else in four. */
    private static final int LITERAL = 0;

    private static final int NEAR_COPY = 1;
    private static final int COPY = 2;
    private static final int KIND = 3;

    private static final int SHORTEST_NEAR_COPY = 4;

    /** The length of a longer literal follows its tag. */
    private static final int LONGEST_IN_TAG = 60;

    /** The longest literal that leaves room in a word for its tag and a copy. */
    private static final int SHORT_LITERAL = 4;

    /** What most sequences fit in. */
    private static final int SHORT_SEQUENCE = 2 * Long.BYTES;

    /** The most that a short literal and a copy write. */
    private static final int LONGEST_SEQUENCE = 64;

    /** No byte stands for more than so many, since the longest copy takes three. */
    private static final int MOST_GROWTH = 22;

    /** A run of fewer words saves less than it costs to find. */
    private static final int SHORTEST_RUN = 4;

    /** The hot loop returns after so many bytes, so that it is compiled as a whole method. */
    private static final int STRIP = 1 << 10;

    /**
     * What each tag says, as columns of one table. The hot loop is bound by its number of instructions, and a look-up takes fewer
     * than the shifts and masks that it stands for.
     */
    private static final int[] TAGS = describeTags();

    /** For the first tag of a sequence: its literal bytes, and the bytes before the offset of its copy. */
    private static final int LITERALS = 0;

    private static final int BYTES_BEFORE_OFFSET = 1 << Byte.SIZE;

    /** For the tag of a copy: its length, the bits of its offset that follow the tag, and those that the tag holds. */
    private static final int COPY_LENGTH = 2 << Byte.SIZE;

    private static final int OFFSET_MASK = 3 << Byte.SIZE;
    private static final int OFFSET_IN_TAG = 4 << Byte.SIZE;

    /**
     * A hex digit for each value of the low four bits of a first tag. The next sequence waits for this number, and a shift is
     * quicker than a load.
     */
    private static final long BYTES_BEFORE_COPY = 0x0005_0004_0003_0002L;

    /** For the first tag of a sequence, the bits of its literal bytes. */
    private static final long[] LITERAL_MASKS = maskLiterals();

    /** The length in the table of an element that the hot loop must leave alone. */
    private static final int TOO_LONG = LONGEST_SEQUENCE + 1;

    private final byte[] in;
    private final int end;
    private int position;
    private int written;

    private SnappyBlock(byte[] in, int start, int end) {
        this.in = in;
        this.position = start;
        this.end = end;
    }

    private static int[] describeTags() {
        int[] tags = new int[OFFSET_IN_TAG + (1 << Byte.SIZE)];
        for (int tag = 0; tag < 1 << Byte.SIZE; tag++) {
            int length = (tag >> 2) + 1;
            tags[COPY_LENGTH + tag] = TOO_LONG;
            tags[BYTES_BEFORE_OFFSET + tag] = 1;
            if ((tag & KIND) == LITERAL) {
                tags[LITERALS + tag] = length <= SHORT_LITERAL ? length : TOO_LONG;
                tags[BYTES_BEFORE_OFFSET + tag] += 1 + length;
            } else if ((tag & KIND) == NEAR_COPY) {
                tags[COPY_LENGTH + tag] = ((tag >> 2) & 7) + SHORTEST_NEAR_COPY;
                tags[OFFSET_MASK + tag] = 0xFF;
                tags[OFFSET_IN_TAG + tag] = tag >> 5 << Byte.SIZE;
            } else if ((tag & KIND) == COPY) {
                tags[COPY_LENGTH + tag] = length;
                tags[OFFSET_MASK + tag] = 0xFFFF;
            }
        }
        return tags;
    }

    private static long[] maskLiterals() {
        long[] masks = new long[1 << Byte.SIZE];
        for (int tag = 0; tag < masks.length; tag++) {
            masks[tag] = ~(-1L << (TAGS[LITERALS + tag] * Byte.SIZE));
        }
        return masks;
    }

    /** Decompresses a range into the start of an array, and returns the length. Throws if that is above the room, or it is damaged. */
    public static int decompress(byte[] in, int start, int length, byte[] out, int room) throws IOException {
        SnappyBlock block = new SnappyBlock(in, start, start + length);
        long stated = block.readLength();
        require(stated <= room);
        int limit = (int) stated;
        for (int strip = STRIP; block.position < block.end; ) {
            int outStop = limit - LONGEST_SEQUENCE;
            // While runs are found, the next is looked for soon.
            strip = block.decodeRun(out, outStop) >= SHORTEST_RUN ? 1 : Math.min(2 * strip, STRIP);
            if (!block.decodeSequences(out, outStop, strip)) {
                block.decodeElement(out, limit);
            }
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

    /**
     * Decodes words that each are the one before with so many other low bytes, as sorted keys and times are, and returns their
     * number. All their sequences have the same tags, so none waits for the length of another.
     */
    private int decodeRun(byte[] out, int outStop) {
        byte[] bytes = in;
        int at = position;
        int to = written;
        int first = bytes[at] & (SHORT_LITERAL - 1) << 2;
        int literals = TAGS[LITERALS + first];
        int size = TAGS[BYTES_BEFORE_OFFSET + first] + 1;
        int copy = Long.BYTES << Byte.SIZE | (Long.BYTES - literals - SHORTEST_NEAR_COPY) << 2 | NEAR_COPY;
        long tags = first | (long) copy << ((1 + literals) * Byte.SIZE);
        long literalMask = LITERAL_MASKS[first];
        long tagMask = ~(-1L << (size * Byte.SIZE) | literalMask << Byte.SIZE);
        int most = to < Long.BYTES ? 0 : Math.min(Math.min(end - Long.BYTES - at, outStop - to), STRIP) / Long.BYTES;
        long highBytes = most <= 0 ? 0 : Words.read(out, to - Long.BYTES) & ~literalMask;
        int count = 0;
        for (; count < most; count++) {
            long word = Words.read(bytes, at);
            if ((word & tagMask) != tags) {
                break;
            }
            Words.write(out, to, highBytes | (word >>> Byte.SIZE & literalMask));
            at += size;
            to += Long.BYTES;
        }
        position = at;
        written = to;
        return count;
    }

    /**
     * Decodes copies, each with the short literal before it if it has one, from about so many bytes. It stops at anything else, and
     * before the last element. Tells whether it decoded any and was not stopped.
     */
    private boolean decodeSequences(byte[] out, int outStop, int strip) {
        byte[] bytes = in;
        int at = position;
        int to = written;
        int stop = at + Math.min(Math.min(end - Long.BYTES - at, (outStop - to) / MOST_GROWTH), strip);
        while (at < stop) {
            long word = Words.read(bytes, at);
            // Which kind comes first is too hard to predict for a branch.
            int first = (int) word & 0xFF;
            int copy = (int) (word >>> ((int) (BYTES_BEFORE_COPY >>> ((int) word * 4)) * Byte.SIZE));
            int next = at + TAGS[BYTES_BEFORE_OFFSET + first] + (copy & KIND);
            int tag = copy & 0xFF;
            int length = TAGS[LITERALS + first] + TAGS[COPY_LENGTH + tag];
            int offset = ((copy >>> Byte.SIZE) & TAGS[OFFSET_MASK + tag]) | TAGS[OFFSET_IN_TAG + tag];
            int from = to - offset;
            // Tests are joined into one branch, since one that is first taken late has the loop compiled again.
            if (((SHORT_SEQUENCE - length) | (offset - Long.BYTES) | from) < 0) {
                if (((LONGEST_SEQUENCE - length) | (offset - Long.BYTES) | from) < 0) {
                    break;
                }
                writeShortSequence(word, out, from, to);
                copyRestOfSequence(out, from, to);
                to += length;
                at = next;
                // With a way back of its own, this is compiled as an outer loop, and leaves the registers to the usual
                // case.
                continue;
            }
            at = next;
            writeShortSequence(word, out, from, to);
            to += length;
        }
        boolean isThrough = at >= stop && at > position;
        position = at;
        written = to;
        return isThrough;
    }

    private static void writeShortSequence(long word, byte[] out, int from, int to) {
        // With one store for the literal and the copy, the next value can be read back from it without a stall.
        long copied = Words.read(out, from);
        Words.write(out, to, copied ^ ((copied ^ (word >>> Byte.SIZE)) & LITERAL_MASKS[(int) word & 0xFF]));
        Words.write(out, to + Long.BYTES, Words.read(out, from + Long.BYTES));
    }

    /** It copies as much as any sequence has, since the end of a loop over the true length would be mispredicted. */
    private static void copyRestOfSequence(byte[] out, int from, int to) {
        for (int done = SHORT_SEQUENCE; done < LONGEST_SEQUENCE; done += Long.BYTES) {
            Words.write(out, to + done, Words.read(out, from + done));
        }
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
            length = TAGS[COPY_LENGTH + tag];
            offset |= TAGS[OFFSET_IN_TAG + tag];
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
