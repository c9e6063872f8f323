package io.dstream.internal.codec;

import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.spill.FileTransfers;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a local file.
 *
 * @param version how the file must stay, if others can write to it
 */
record ChannelBytes(FileChannel channel, @Nullable FileVersion version) implements RandomBytes {
    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(long position, byte[] bytes, int start, int length) throws IOException {
        boolean isWhole = FileTransfers.read(channel, position, bytes, start, length);
        if (version != null) {
            version.requireCurrent();
        }
        if (!isWhole) {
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
