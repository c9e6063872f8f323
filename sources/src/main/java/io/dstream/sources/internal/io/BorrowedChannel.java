package io.dstream.sources.internal.io;

import io.dstream.internal.codec.RandomBytes;
import io.dstream.internal.shield.InterruptShield;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;

/** A user's channel, which any number of runs may share, and which none of them may close. */
final class BorrowedChannel implements RandomBytes {
    private final SeekableByteChannel channel;
    private final RandomBytes bytes;

    BorrowedChannel(SeekableByteChannel channel) {
        this.channel = channel;
        this.bytes = RandomBytes.of(channel);
    }

    @Override
    public long size() throws IOException {
        return shielded(bytes::size);
    }

    @Override
    public void read(long position, byte[] into, int start, int length) throws IOException {
        shielded(() -> {
            bytes.read(position, into, start, length);
            return length;
        });
    }

    private <T> T shielded(InterruptShield.Call<T> use) throws IOException {
        if (!channel.isOpen()) {
            throw new IOException("its channel has been closed");
        }
        return InterruptShield.call(use);
    }

    @Override
    public void close() {}
}
