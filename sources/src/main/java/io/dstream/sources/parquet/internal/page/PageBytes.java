package io.dstream.sources.parquet.internal.page;

import io.dstream.internal.text.Words;
import io.dstream.sources.internal.codec.ByteSource;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The decompressed bytes of a page: all of them, or a window that moves over a file. Decoders {@link #require} bytes,
 * read them in place and advance the position.
 */
final class PageBytes implements AutoCloseable {
    /** Decoders read whole words, and so a little past the bytes that they need. */
    private static final int SLACK = 2 * Long.BYTES;

    private static final int WINDOW = 1 << 15;

    private static final byte[] NO_BYTES = {};

    byte[] bytes = NO_BYTES;
    int position;
    int limit;

    private final ScanMemory memory;
    private final ScanMemory.Claim claim;
    private @Nullable ByteSource rest;
    private long restPosition;
    private int unread;

    /** How many bits of the byte at the position are taken. */
    private int bit;

    PageBytes(ScanMemory memory) {
        this.memory = memory;
        this.claim = memory.new Claim();
    }

    /** Starts over with so many bytes, and returns the array to put them in. */
    byte[] fill(int length) {
        if (bytes.length < length + SLACK) {
            bytes = memory.pool.take(length + SLACK);
        }
        position = 0;
        limit = length;
        return bytes;
    }

    /** Starts over in a part of a whole page that another holds. */
    void pointAt(PageBytes page, int start) {
        bytes = page.bytes;
        position = start;
        limit = page.limit;
        bit = 0;
    }

    void pointAtNothing() {
        bytes = NO_BYTES;
    }

    void stream(ByteSource source, long start, int length) {
        fill((int) Math.min(WINDOW, memory.pageBytes));
        limit = 0;
        rest = source;
        restPosition = start;
        unread = length;
    }

    /** Claims memory for as long as this page is read. */
    void claim(long length, String what) {
        claim.add(length, what);
    }

    /** Returns bytes, yet to be filled, that last as long as this page. */
    PageBytes companion(int length) {
        if (length > memory.pageBytes) {
            claim(length, "a part of a page");
        }
        PageBytes other = new PageBytes(memory);
        other.fill(length);
        return other;
    }

    /** Takes the next bytes, to be read alongside the rest. */
    PageBytes split(int length) {
        requireInPage(length);
        PageBytes part = companion(length);
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, bytes.length - SLACK);
            require(count);
            System.arraycopy(bytes, position, part.bytes, done, count);
            position += count;
            done += count;
        }
        return part;
    }

    /** Copies bytes that lie so far ahead, within the page, without moving on. */
    void peek(int offset, byte[] into, int length) {
        if (rest == null) {
            System.arraycopy(bytes, position + offset, into, 0, length);
        } else {
            rest.read(restPosition - (limit - position) + offset, into, 0, length);
        }
    }

    int remaining() {
        return limit - position + unread;
    }

    /** Makes the next bytes lie in the array, which may move them or replace it. */
    void require(long length) {
        if (length < 0 || length > limit - position) {
            requireInPage(length);
            refill((int) length);
        }
    }

    /** Does the same for a single value, whose length has a limit. */
    void requireValue(int length) {
        requireInPage(length);
        if (length > memory.rowBytes) {
            throw ParquetDecodingException.tooLarge("a value", length);
        }
        require(length);
    }

    private void requireInPage(long length) {
        requireInPage(length >= 0 && length <= remaining());
    }

    static void requireInPage(boolean isInPage) {
        ParquetDecodingException.damageUnless(isInPage, "a page ends before its values do");
    }

    private void refill(int length) {
        byte[] old = bytes;
        if (old.length - SLACK < length) {
            claim((long) length + SLACK - old.length, "a part of a page");
            bytes = new byte[length + SLACK];
        }
        System.arraycopy(old, position, bytes, 0, limit - position);
        limit -= position;
        position = 0;
        int count = Math.min(bytes.length - SLACK - limit, unread);
        Objects.requireNonNull(rest).read(restPosition, bytes, limit, count);
        restPosition += count;
        limit += count;
        unread -= count;
    }

    int readByte() {
        require(1);
        return bytes[position++] & 0xFF;
    }

    int readInt() {
        require(Integer.BYTES);
        position += Integer.BYTES;
        return (int) Words.read(bytes, position - Integer.BYTES);
    }

    long readVarLong() {
        long value = 0;
        // With a bound in its head, the loop would be unrolled into every caller.
        for (int shift = 0; ; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
            ParquetDecodingException.damageUnless(shift < Long.SIZE - 7, "a number is too long");
        }
    }

    /** Requires so many bits and moves past them. Returns the number of the first, counted through the array. */
    long takeBits(long count) {
        require((bit + count + Byte.SIZE - 1) / Byte.SIZE);
        long first = (long) position * Byte.SIZE + bit;
        position = (int) ((first + count) / Byte.SIZE);
        bit = (int) ((first + count) % Byte.SIZE);
        return first;
    }

    /** Ends the page, and gives up its array, to which nothing may point any more. */
    void release() {
        close();
        memory.pool.giveBack(bytes);
        bytes = NO_BYTES;
    }

    /** Ends the page, and gives up what it took beyond its share. */
    @Override
    public void close() {
        rest = null;
        unread = 0;
        bit = 0;
        claim.release();
        if (bytes.length > 2 * memory.pageBytes) {
            bytes = NO_BYTES;
        }
    }
}
