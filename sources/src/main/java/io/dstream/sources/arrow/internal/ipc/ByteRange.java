package io.dstream.sources.arrow.internal.ipc;

import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.internal.codec.ByteSource;

/** The body of a message, which threads may read side by side, since it keeps no window. */
record ByteRange(ByteSource source, long first, long count) implements ByteSource {
    void require(long position, long length) {
        ArrayDecoder.require(position >= 0 && length >= 0 && length <= count - position, "a buffer is too short");
    }

    @Override
    public void read(long position, byte[] into, int start, int length) {
        require(position, length);
        source.read(first + position, into, start, length);
    }
}
