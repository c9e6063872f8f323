package io.dstream.internal.codec;

import java.io.Closeable;
import java.io.IOException;

/** An open file of any file system, which several threads may read at once. */
public interface RandomBytes extends Closeable {
    /** Returns the length of the file. */
    long size() throws IOException;

    /** Reads exactly so many bytes from a position in the file, or throws. */
    void read(long position, byte[] bytes, int start, int length) throws IOException;

    /** Returns false if something other than {@link #close} has closed the file. */
    default boolean isOpen() {
        return true;
    }
}
