package io.dstream.sinks.internal.io;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Bytes on their way out, which a formatter can write in place. */
public final class TextBuffer extends ByteArrayOutputStream {
    /** Makes room for so many more bytes, and returns the array to write them into from {@link #size}. */
    public byte[] reserve(int more) {
        if (buf.length - count < more) {
            buf = Arrays.copyOf(buf, Math.max(Math.addExact(count, more), buf.length + buf.length / 2));
        }
        return buf;
    }

    /** Takes no lock, since only one thread uses it at a time, and formatters ask for each value. */
    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public int size() {
        return count;
    }

    /** Takes in what was written up to a position. */
    public void extendTo(int end) {
        count = end;
    }

    /** Returns a view of the bytes, which is valid until they change. */
    ByteBuffer bytes() {
        return ByteBuffer.wrap(buf, 0, count);
    }

    public void append(String text) {
        writeBytes(text.getBytes(StandardCharsets.UTF_8));
    }
}
