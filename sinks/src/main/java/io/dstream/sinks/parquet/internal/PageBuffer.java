package io.dstream.sinks.parquet.internal;

import io.dstream.ResourceException;
import io.dstream.internal.text.Words;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array that encoders write into directly. */
public final class PageBuffer extends OutputStream {
    private static final int LARGEST = Integer.MAX_VALUE - 64;

    public byte[] array = {};
    public int size;

    /** Returns the array, with room for so many more bytes, and for the whole words that may be written past them. */
    public byte[] reserve(long length) {
        long needed = size + length + Words.COPY_ROOM;
        if (needed > array.length) {
            if (needed > LARGEST) {
                throw new ResourceException("A page of Parquet would exceed 2 GiB. Write smaller values or lists.");
            }
            array = Arrays.copyOf(array, (int) Math.min(needed + needed / 4, LARGEST));
        }
        return array;
    }

    @Override
    public void write(int octet) {
        reserve(1)[size++] = (byte) octet;
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        System.arraycopy(bytes, start, reserve(length), size, length);
        size += length;
    }

    /** Writes the lowest bytes of a number, little-endian. */
    void writeLow(long number, int width) {
        Words.write(reserve(width), size, number);
        size += width;
    }

    void writeVarInt(int number) {
        int rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            write(rest | 0x80);
        }
        write(rest);
    }

    byte[] toArray() {
        return Arrays.copyOf(array, size);
    }
}
