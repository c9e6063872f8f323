package io.dstream.sources.arrow.internal.decode;

import io.dstream.sources.internal.codec.ByteSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/** The bytes of one buffer, wherever they lie. Every access is checked against its length. */
public abstract class ArrowBuffer implements ByteSource {
    abstract long length();

    abstract ByteBuffer slice(long position, int length);

    void copy(long position, byte[] into, int start, int length) {
        slice(position, length).get(into, start, length);
    }

    /** Returns the same bytes for another thread, and may take over the memory of a buffer that it is done with. */
    ArrowBuffer fork(@Nullable ArrowBuffer spare) {
        return this;
    }

    /** Returns the same bytes for any thread to read. */
    public ByteSource withoutWindow() {
        return this;
    }

    /** Returns the items of some width in a range, valid until the region is next used. */
    public final ByteBuffer view(long from, long to, int width) {
        requireRange(from, to, width);
        return slice(from * width, Math.toIntExact((to - from) * width)).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public final void read(long position, byte[] into, int start, int length) {
        requireRange(position, position + length, 1);
        copy(position, into, start, length);
    }

    public final void requireRange(long from, long to, int width) {
        ArrayDecoder.require(
                from >= 0 && from <= to && Math.multiplyExact(to, width) <= length(), "a buffer is too short");
    }

    public static ArrowBuffer of(ArrowBuf buffer) {
        return new ArrowBuffer() {
            @Override
            long length() {
                return buffer.capacity();
            }

            @Override
            ByteBuffer slice(long position, int length) {
                return buffer.nioBuffer(position, length);
            }
        };
    }

    public static ArrowBuffer of(byte[] bytes, int count) {
        return new ArrowBuffer() {
            @Override
            long length() {
                return count;
            }

            @Override
            ByteBuffer slice(long position, int length) {
                return ByteBuffer.wrap(bytes, (int) position, length).slice();
            }

            @Override
            void copy(long position, byte[] into, int start, int length) {
                System.arraycopy(bytes, (int) position, into, start, length);
            }
        };
    }

    /** Bytes on disk, of which it holds those that were last asked for and a few after them. */
    public static final class OnDisk extends ArrowBuffer {
        private static final int READ_AHEAD = 1 << 11;

        private final ByteSource file;
        private final long first;
        private final long count;
        private byte[] window = {};
        private long windowStart;
        private int windowLength;

        public OnDisk(ByteSource file, long first, long count) {
            this.file = file;
            this.first = first;
            this.count = count;
        }

        @Override
        long length() {
            return count;
        }

        @Override
        public ByteSource withoutWindow() {
            return (position, into, start, length) -> file.read(first + position, into, start, length);
        }

        @Override
        ArrowBuffer fork(@Nullable ArrowBuffer spare) {
            OnDisk fork = new OnDisk(file, first, count);
            if (spare instanceof OnDisk other) {
                fork.window = other.window;
            }
            return fork;
        }

        @Override
        ByteBuffer slice(long position, int length) {
            if (position < windowStart || position + length > windowStart + windowLength) {
                windowStart = position;
                windowLength = (int) Math.min(Math.max(length, READ_AHEAD), count - position);
                window = window.length < windowLength ? new byte[windowLength] : window;
                file.read(first + position, window, 0, windowLength);
            }
            return ByteBuffer.wrap(window, (int) (position - windowStart), length)
                    .slice();
        }

        @Override
        void copy(long position, byte[] into, int start, int length) {
            if (length < READ_AHEAD) {
                super.copy(position, into, start, length);
            } else {
                file.read(first + position, into, start, length);
            }
        }
    }
}
