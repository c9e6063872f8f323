package io.dstream.sources.internal.io;

import io.dstream.internal.codec.RandomBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.io.function.IOSupplier;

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

    /** An interrupt of the thread that is using a channel would close it, so that is a thread which nobody else knows. */
    private <T> T shielded(IOSupplier<T> use) throws IOException {
        if (!channel.isOpen()) {
            throw new IOException("its channel has been closed");
        }
        try {
            return CompletableFuture.supplyAsync(use.asSupplier(), task -> new Thread(task, "dstream-channel").start())
                    .join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof UncheckedIOException unreadable) {
                throw Objects.requireNonNull(unreadable.getCause());
            }
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException thrown ? thrown : failure;
        }
    }

    @Override
    public void close() {}
}
