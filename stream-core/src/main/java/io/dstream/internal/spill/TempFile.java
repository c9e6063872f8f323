package io.dstream.internal.spill;

import io.dstream.Place;
import io.dstream.Remedy;
import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A private file that is deleted as it is opened, so that not even a kill leaves it behind. */
public final class TempFile implements AutoCloseable {
    private static final Remedy FOLDER = Remedy.of("temp-dir", "Settings.withTempDir");

    private final String name;
    private final FileChannel channel;

    /** Takes over once an interrupt has closed the channel. No interrupt closes this, but threads must use it in turns. */
    private final @Nullable RandomAccessFile spare;

    /** The file, if the system refused to delete it while it is open. */
    private @Nullable Path undeleted;

    private volatile boolean isClosed;
    private long size;

    /** Creates an empty file for one run, which messages call by its purpose. */
    public TempFile(String purpose, Path folder) {
        this(purpose, folder, false);
    }

    /** Creates an empty file for any number of runs. It stays open for the others if one of them is interrupted. */
    public static TempFile shared(String purpose, Path folder) {
        return new TempFile(purpose, folder, true);
    }

    private TempFile(String purpose, Path folder, boolean isShared) {
        name = "the " + purpose + " in " + folder;
        try {
            Path path = Files.createTempFile(folder, "dstream-", ".tmp");
            if (isShared) {
                try {
                    spare = new RandomAccessFile(path.toFile(), "rw");
                    channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
                } finally {
                    undeleted = path.toFile().delete() ? null : path;
                }
            } else {
                spare = null;
                channel = FileChannel.open(
                        path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            }
        } catch (IOException failure) {
            throw cannot("write", failure);
        }
    }

    /** Returns what messages call it. */
    public String name() {
        return name;
    }

    /** Returns the channel of a file that is not shared, for a format that does its own writing. */
    public FileChannel channel() {
        return channel;
    }

    /** Returns the number of bytes that were appended. */
    public long size() {
        return size;
    }

    public void append(byte[] bytes, int from, int to) {
        write(size, bytes, from, to);
        size += to - from;
    }

    /** Returns a stream that appends, and needs no closing. */
    public OutputStream appender() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                append(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                append(bytes, offset, offset + length);
            }
        };
    }

    public void write(long position, byte[] bytes, int from, int to) {
        try {
            try {
                FileTransfers.write(channel, position, bytes, from, to - from);
            } catch (ClosedChannelException closed) {
                synchronized (this) {
                    spareAt(position, closed).write(bytes, from, to - from);
                }
            }
        } catch (IOException failure) {
            throw cannot("write", failure);
        }
    }

    /** Fills a range of an array with the bytes from a position. */
    public void read(long position, byte[] bytes, int from, int to) {
        try {
            try {
                if (!FileTransfers.read(channel, position, bytes, from, to - from)) {
                    throw new EOFException();
                }
            } catch (ClosedChannelException closed) {
                synchronized (this) {
                    spareAt(position, closed).readFully(bytes, from, to - from);
                }
            }
        } catch (IOException failure) {
            throw cannot("read", failure);
        }
    }

    private RandomAccessFile spareAt(long position, ClosedChannelException closed) throws IOException {
        if (isClosed) {
            throw new IOException("it has been closed", closed);
        }
        if (spare == null) {
            throw closed;
        }
        spare.seek(position);
        return spare;
    }

    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        try {
            try (spare) {
                channel.close();
            }
            if (undeleted != null) {
                Files.deleteIfExists(undeleted);
            }
        } catch (IOException failure) {
            throw cannot("remove", failure);
        }
    }

    /** Returns the failure of an action on it, such as {@code write}. */
    public ResourceException cannot(String action, IOException failure) {
        return new ResourceException(
                Diagnostic.of(action + " " + Messages.visible(name) + " (", FOLDER, ")")
                        .at(Place.of(name)),
                failure);
    }
}
