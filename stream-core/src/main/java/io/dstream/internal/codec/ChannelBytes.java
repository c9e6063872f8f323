package io.dstream.internal.codec;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The bytes of a local file. */
record ChannelBytes(FileChannel channel) implements RandomBytes {
    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(long position, byte[] bytes, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int most = Math.min(length - done, TableFile.LARGEST_TRANSFER);
            int count = channel.read(ByteBuffer.wrap(bytes, start + done, most), position + done);
            if (count < 0) {
                throw new EOFException();
            }
            done += count;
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
