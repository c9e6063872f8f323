package io.dstream.sources.internal.io;

import io.dstream.Run;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Bytes in memory. */
final class BytesInput implements Input {
    private final byte[] bytes;
    private final String name;

    BytesInput(byte[] bytes, String name) {
        this.bytes = bytes;
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean canSeek() {
        return true;
    }

    @Override
    public long seekableSize() {
        return bytes.length;
    }

    @Override
    public int read(long position, byte[] into, int from, int to) {
        int count = (int) Math.min(to - from, bytes.length - position);
        System.arraycopy(bytes, (int) position, into, from, count);
        return count;
    }

    @Override
    public InputStream open(Run run) {
        return new ByteArrayInputStream(bytes);
    }
}
