package io.dstream.internal.codec;

import io.dstream.internal.spill.FileTransfers;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;

/** The bytes of a channel. Threads read a file channel side by side, and any other in turns, since it has one position. */
record ChannelBytes(SeekableByteChannel channel) implements RandomBytes {
    @Override
    public long size() throws IOException {
        synchronized (channel) {
            return channel.size();
        }
    }

    @Override
    public void read(long position, byte[] bytes, int start, int length) throws IOException {
        boolean isWhole = channel instanceof FileChannel file
                ? FileTransfers.read(file, position, bytes, start, length)
                : readInTurn(position, ByteBuffer.wrap(bytes, start, length).slice());
        if (!isWhole) {
            throw new EOFException();
        }
    }

    private boolean readInTurn(long position, ByteBuffer into) throws IOException {
        synchronized (channel) {
            // An object store makes a new request after each seek.
            if (channel.position() != position) {
                channel.position(position);
            }
            int count = 1;
            while (into.hasRemaining() && count > 0) {
                count = channel.read(into);
            }
            if (count == 0) {
                throw new IOException("its channel gave no bytes and did not end. It must be in blocking mode");
            }
            return !into.hasRemaining();
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
