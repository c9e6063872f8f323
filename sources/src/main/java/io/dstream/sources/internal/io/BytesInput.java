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
    public InputStream open(Run run) {
        return new ByteArrayInputStream(bytes);
    }
}
