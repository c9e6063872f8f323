package io.dstream.sources.internal.codec;

import io.dstream.Run;
import io.dstream.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Reads all members of bzip2. The reader of commons-compress spends most of its time waiting for memory, a byte at a time. */
final class Bzip2Input extends BulkInputStream {
    /** After so many equal bytes comes the count of further ones. */
    private static final int RUN = 4;

    private final InputStream in;
    private final Bzip2Blocks blocks;

    // The checksum is that of gzip with the bits of each byte, and of the result, in reverse.
    private final CRC32 checksum = new CRC32();
    private final byte[] reversed = new byte[1 << 12];

    private Bzip2Blocks.@Nullable Block block;
    private int position;
    private byte latest;
    private int equalBytes;
    private int repeatsLeft;

    /** The workers of a run may help. */
    Bzip2Input(InputStream in, @Nullable Run run) throws IOException {
        this.in = in;
        this.blocks = new Bzip2Blocks(in, run);
    }

    @Override
    protected int readSome(byte[] bytes, int start, int room) throws IOException {
        do {
            if (block != null) {
                int count = block.randomised == null
                        ? expandRuns(block.symbols.block, block.symbols.length, bytes, start, start + room)
                        : block.randomised.read(bytes, start, room);
                if (count > 0) {
                    addToChecksum(bytes, start, start + count);
                    return count;
                }
                require(Integer.reverse((int) checksum.getValue()) == block.checksum);
            }
            Bzip2Blocks.Block done = block;
            block = null;
            block = blocks.next(done);
            checksum.reset();
            position = 0;
            equalBytes = 0;
        } while (block != null);
        return -1;
    }

    private int expandRuns(byte[] counted, int length, byte[] out, int start, int end) {
        int from = position;
        int to = start;
        int equal = equalBytes;
        byte last = latest;
        while (to < end && (repeatsLeft > 0 || from < length)) {
            if (repeatsLeft > 0) {
                out[to++] = last;
                repeatsLeft--;
            } else if (equal == RUN) {
                repeatsLeft = counted[from++] & 0xFF;
                equal = 0;
            } else {
                int stop = from + Math.min(length - from, end - to);
                while (from < stop && equal < RUN) {
                    byte next = counted[from++];
                    // No branch, since one byte in ten may be like the last.
                    equal = (equal & (((next ^ last) & 0xFF) - 1) >> 31) + 1;
                    last = next;
                    out[to++] = next;
                }
            }
        }
        position = from;
        equalBytes = equal;
        latest = last;
        return to - start;
    }

    private void addToChecksum(byte[] bytes, int start, int end) {
        for (int first = start; first < end; first += reversed.length) {
            int count = Math.min(reversed.length, end - first);
            for (int at = 0; at < count; at += Long.BYTES) {
                Words.write(reversed, at, Long.reverseBytes(Long.reverse(Words.readPadded(bytes, first + at))));
            }
            checksum.update(reversed, 0, count);
        }
    }

    static void require(boolean isSound) throws IOException {
        if (!isSound) {
            throw new IOException("it is damaged, or not bzip2");
        }
    }

    @Override
    public void close() throws IOException {
        blocks.close();
        in.close();
    }
}
