package io.dstream.internal.codec;

import io.dstream.internal.shield.InterruptShield;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An open file of any file system, which several threads may read at once. */
public interface RandomBytes extends Closeable {
    /** Opens a file for one run. Interrupting a thread that reads it may close it. */
    static RandomBytes open(Path path) throws IOException {
        // A zip file is read only here, where it copies the entry.
        return of(ShieldedFiles.isInZipFile(path) ? InterruptShield.call(() -> channelOf(path)) : channelOf(path));
    }

    private static SeekableByteChannel channelOf(Path path) throws IOException {
        try {
            return FileChannel.open(path);
        } catch (UnsupportedOperationException | FileSystemException noFileChannel) {
            // A file channel is tried first because the other channel of a zip file holds a whole entry in the heap.
            return Files.newByteChannel(path);
        }
    }

    /** Takes over a channel. */
    static RandomBytes of(SeekableByteChannel channel) {
        return new ChannelBytes(channel);
    }

    /** Returns the length of the file. */
    long size() throws IOException;

    /** Reads exactly so many bytes from a position in the file, or throws. */
    void read(long position, byte[] bytes, int start, int length) throws IOException;
}
