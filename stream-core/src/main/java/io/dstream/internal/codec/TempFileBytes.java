package io.dstream.internal.codec;

import io.dstream.internal.spill.TempFile;

/** The bytes that were appended to a temporary file. */
record TempFileBytes(TempFile file) implements RandomBytes {
    @Override
    public long size() {
        return file.size();
    }

    @Override
    public void read(long position, byte[] bytes, int start, int length) {
        file.read(position, bytes, start, start + length);
    }

    @Override
    public void close() {
        file.close();
    }
}
