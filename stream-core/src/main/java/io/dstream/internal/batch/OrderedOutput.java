package io.dstream.internal.batch;

import io.dstream.ResourceException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives bytes their places in an output, in order. Into a file they can then be written later, and on any thread.
 *
 * @param file the file under the stream, if that may be written at any position and the stream has no buffer
 * @param explain the words for a failure to write
 */
public record OrderedOutput(
        OutputStream stream, @Nullable FileChannel file, Function<IOException, ResourceException> explain) {
    /** The JDK writes through a native buffer as large as the request, which it keeps, and which should stay in cache. */
    private static final int LARGEST_TRANSFER = 1 << 18;

    /** Writes the next bytes now. */
    public void write(ByteBuffer bytes) {
        place(List.of(bytes)).run();
    }

    /** Takes the next bytes, and returns what is left to do to write them. They must not change until that has been done. */
    public Runnable place(List<ByteBuffer> parts) {
        try {
            if (file == null) {
                for (ByteBuffer part : parts) {
                    writeToStream(part);
                }
                return () -> {};
            }
            long start = file.position();
            long end = start;
            for (ByteBuffer part : parts) {
                end += part.remaining();
            }
            file.position(end);
            return () -> writeAt(file, start, parts);
        } catch (IOException failure) {
            throw explain.apply(failure);
        }
    }

    /** A channel over the stream would close it at an interrupt, though it may be the user's. */
    private void writeToStream(ByteBuffer bytes) throws IOException {
        byte[] copy = new byte[bytes.hasArray() ? 0 : Math.min(bytes.remaining(), LARGEST_TRANSFER)];
        while (bytes.hasRemaining()) {
            int length = Math.min(bytes.remaining(), LARGEST_TRANSFER);
            if (bytes.hasArray()) {
                stream.write(bytes.array(), bytes.arrayOffset() + bytes.position(), length);
            } else {
                bytes.get(bytes.position(), copy, 0, length);
                stream.write(copy, 0, length);
            }
            bytes.position(bytes.position() + length);
        }
    }

    private void writeAt(FileChannel channel, long start, List<ByteBuffer> parts) {
        long position = start;
        try {
            for (ByteBuffer part : parts) {
                while (part.hasRemaining()) {
                    ByteBuffer some = part.slice(part.position(), Math.min(part.remaining(), LARGEST_TRANSFER));
                    int written = channel.write(some, position);
                    part.position(part.position() + written);
                    position += written;
                }
            }
        } catch (IOException failure) {
            throw explain.apply(failure);
        }
    }
}
