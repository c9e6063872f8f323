package io.dstream.sources.internal.codec;

import io.dstream.internal.spill.FileTransfers;
import io.dstream.internal.spill.TempFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Room on disk for decompressed bytes that do not fit in memory. The file is made on first use, by any thread. */
public final class ScratchFile implements ByteSource, AutoCloseable {
    private final Path folder;
    private @Nullable TempFile file;
    private long allocated;

    public ScratchFile(Path folder) {
        this.folder = folder;
    }

    private synchronized TempFile file() {
        if (file == null) {
            file = new TempFile("decompressed data", folder);
        }
        return file;
    }

    /** Sets so many bytes aside, and returns their position. */
    public synchronized long allocate(long length) {
        allocated += length;
        return allocated - length;
    }

    /** Makes all room free again. */
    public synchronized void clear() {
        allocated = 0;
    }

    /** Writes the start of an array at a position. */
    public void write(long position, byte[] bytes, int length) {
        file().write(position, bytes, 0, length);
    }

    /** Writes so many bytes of a stream at a position, and tells whether it had them. */
    public boolean write(long position, InputStream in, long length) throws IOException {
        byte[] part = new byte[(int) Math.min(length, FileTransfers.LARGEST)];
        for (long done = 0; done < length; done += part.length) {
            int count = (int) Math.min(length - done, part.length);
            if (in.readNBytes(part, 0, count) < count) {
                return false;
            }
            write(position + done, part, count);
        }
        return true;
    }

    @Override
    public void read(long position, byte[] into, int start, int length) {
        file().read(position, into, start, start + length);
    }

    @Override
    public synchronized void close() {
        if (file != null) {
            file.close();
            file = null;
        }
    }

    /** The room of one owner, whose contents replace each other. */
    public final class Slot {
        private long position;
        private long capacity;

        /** Returns the position of room for so many bytes. */
        public long reserve(long length) {
            if (length > capacity) {
                capacity = Math.max(length, 2 * capacity);
                position = allocate(capacity);
            }
            return position;
        }
    }
}
