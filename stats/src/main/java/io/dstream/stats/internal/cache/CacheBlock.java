package io.dstream.stats.internal.cache;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** The bytes of one block of a {@link RowCache}, a column after another. Off the heap, so that a file needs no copy. */
final class CacheBlock {
    private final int capacity;
    private final ByteBuffer bytes;
    private final DoubleBuffer doubles;
    private final double[][] strip;

    CacheBlock(int columns, int capacity) {
        this.capacity = capacity;
        this.bytes =
                ByteBuffer.allocateDirect(columns * capacity * Double.BYTES).order(ByteOrder.nativeOrder());
        this.doubles = bytes.asDoubleBuffer();
        this.strip = new double[columns][RowCache.STRIP_ROWS];
    }

    boolean hasShape(int columns, int rows) {
        return capacity == rows && doubles.capacity() == columns * rows;
    }

    void put(int column, int row, double[] values, int from, int count) {
        doubles.put(column * capacity + row, values, from, count);
    }

    /** Returns a copy of some rows of the first columns, valid until the next call. */
    double[][] strip(int columns, int row, int count) {
        for (int column = 0; column < columns; column++) {
            doubles.get(column * capacity + row, strip[column], 0, count);
        }
        return columns == strip.length ? strip : Arrays.copyOf(strip, columns);
    }

    void write(FileChannel file, long index) throws IOException {
        bytes.clear();
        while (bytes.hasRemaining()) {
            file.write(bytes, index * bytes.capacity() + bytes.position());
        }
    }

    /** Reads only the first columns. */
    void read(FileChannel file, long index, int columns) throws IOException {
        bytes.clear().limit(columns * capacity * Double.BYTES);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, index * bytes.capacity() + bytes.position()) < 0) {
                throw new EOFException();
            }
        }
    }
}
