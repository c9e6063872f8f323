package io.dstream.internal.spill;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Moves ranges of arrays to and from positions in files. */
public final class FileTransfers {
    /** The JDK copies each call's bytes through a native buffer of their size, and keeps it. */
    public static final int LARGEST = 1 << 18;

    private FileTransfers() {}

    /** Fills a range of an array, and tells whether the file reaches so far. */
    public static boolean read(FileChannel file, long position, byte[] into, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count =
                    file.read(ByteBuffer.wrap(into, start + done, Math.min(length - done, LARGEST)), position + done);
            if (count < 0) {
                return false;
            }
            done += count;
        }
        return true;
    }

    static void write(FileChannel file, long position, byte[] bytes, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += file.write(ByteBuffer.wrap(bytes, start + done, Math.min(length - done, LARGEST)), position + done);
        }
    }
}
