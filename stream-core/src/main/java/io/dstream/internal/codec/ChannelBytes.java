package io.dstream.internal.codec;

import io.dstream.internal.spill.FileTransfers;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** The bytes of a local file. */
record ChannelBytes(FileChannel channel) implements RandomBytes {
    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(long position, byte[] bytes, int start, int length) throws IOException {
        if (!FileTransfers.read(channel, position, bytes, start, length)) {
            throw new EOFException();
        }
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
