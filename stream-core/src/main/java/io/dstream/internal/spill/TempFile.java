package io.dstream.internal.spill;

import io.dstream.Place;
import io.dstream.Remedy;
import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A private file that is deleted as it is opened, so that not even a kill leaves it behind. */
public final class TempFile implements AutoCloseable {
    private static final Remedy FOLDER = Remedy.of("temp-dir", "Settings.withTempDir");

    private final String name;
    private final FileChannel channel;
    private long size;

    /** Creates an empty file, which messages call by its purpose. */
    public TempFile(String purpose, Path folder) {
        name = "the " + purpose + " in " + folder;
        try {
            channel = FileChannel.open(
                    Files.createTempFile(folder, "dstream-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw cannot("write", failure);
        }
    }

    /** Returns what messages call it. */
    public String name() {
        return name;
    }

    /** Returns the channel, for a format that does its own writing. */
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

    public void write(long position, byte[] bytes, int from, int to) {
        try {
            FileTransfers.write(channel, position, bytes, from, to - from);
        } catch (IOException failure) {
            throw cannot("write", failure);
        }
    }

    /** Fills a range of an array with the bytes from a position. */
    public void read(long position, byte[] bytes, int from, int to) {
        try {
            if (!FileTransfers.read(channel, position, bytes, from, to - from)) {
                throw new EOFException();
            }
        } catch (IOException failure) {
            throw cannot("read", failure);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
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
