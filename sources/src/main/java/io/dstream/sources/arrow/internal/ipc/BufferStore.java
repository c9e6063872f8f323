package io.dstream.sources.arrow.internal.ipc;

import com.github.luben.zstd.Zstd;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrowBuffer;
import io.dstream.sources.internal.codec.ByteSource;
import io.dstream.sources.internal.codec.Lz4Frame;
import io.dstream.sources.internal.codec.Members;
import io.dstream.sources.internal.codec.ScratchFile;
import io.dstream.sources.internal.codec.WindowedDecoders;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds the buffers of a record batch or a dictionary: on the heap while a pool has room, and beyond it on disk. Threads may
 * fill it side by side.
 */
final class BufferStore {
    /** A longer buffer that is not compressed is read where it lies. */
    private static final int LARGEST_COPY = 16 << 20;

    /** Longer reads go past this buffer. */
    private static final int BYTES_FOR_HEADERS = 1 << 9;

    private final ArrayPool pool;
    private final long budget;
    private final ScratchFile spill;
    private final Queue<byte[]> borrowed = new ConcurrentLinkedQueue<>();
    private volatile boolean hasOverflowed;

    BufferStore(ArrayPool pool, long budget, ScratchFile spill) {
        this.pool = pool;
        this.budget = budget;
        this.spill = spill;
    }

    /** Tells whether a buffer has found no room on the heap. */
    boolean hasOverflowed() {
        return hasOverflowed;
    }

    /** Lets the memory of all buffers be used again. */
    void release() {
        borrowed.forEach(pool::giveBack);
        borrowed.clear();
    }

    /** Returns a part of a body that is not compressed. */
    ArrowBuffer load(ByteSource body, long position, long length) {
        byte[] room = length > LARGEST_COPY ? null : borrow(length);
        if (room == null) {
            return new ArrowBuffer.OnDisk(body, position, length);
        }
        body.read(position, room, 0, (int) length);
        return ArrowBuffer.of(room, (int) length);
    }

    /** Returns the next bytes of a stream. */
    ArrowBuffer keep(InputStream in, long length) throws IOException {
        return keep(in, borrow(length), length);
    }

    private ArrowBuffer keep(InputStream in, byte @Nullable [] room, long length) throws IOException {
        if (room != null) {
            IOUtils.readFully(in, room, 0, (int) length);
            return ArrowBuffer.of(room, (int) length);
        }
        long position = spill.allocate(length);
        if (!spill.write(position, in, length)) {
            throw new EOFException("a buffer is shorter than it states");
        }
        return new ArrowBuffer.OnDisk(spill, position, length);
    }

    /** Returns a compressed part of a body, which must give so many bytes. */
    ArrowBuffer decompress(byte codec, ByteSource body, long position, long stored, long length) throws IOException {
        ArrayDecoder.require(
                codec == CompressionType.ZSTD || codec == CompressionType.LZ4_FRAME, "the codec is unknown");
        InputStream frames = new BufferedInputStream(body.stream(position, stored), BYTES_FOR_HEADERS);
        byte[] room = borrow(length);
        if (room != null && codec == CompressionType.LZ4_FRAME) {
            decompressLz4(frames, room, (int) length);
        } else if (room == null || !decompressZstdAtOnce(frames, stored, room, (int) length)) {
            return decompressInParts(codec, frames, room, length);
        }
        return ArrowBuffer.of(room, (int) length);
    }

    private void decompressLz4(InputStream frames, byte[] room, int length) throws IOException {
        byte[] scratch = pool.borrow(Math.min(2L * length, Lz4Frame.USUAL_SCRATCH));
        try {
            requireLength(Lz4Frame.decompress(frames, room, length, scratch == null ? new byte[0] : scratch) == length);
        } finally {
            if (scratch != null) {
                pool.giveBack(scratch);
            }
        }
    }

    /** Tells whether there was room for the compressed bytes too. */
    private boolean decompressZstdAtOnce(InputStream frames, long stored, byte[] room, int length) throws IOException {
        byte[] whole = pool.borrow(stored);
        if (whole == null) {
            return false;
        }
        try {
            NativeLibrary.ZSTD.require();
            IOUtils.readFully(frames, whole, 0, (int) stored);
            requireLength(Zstd.decompressByteArray(room, 0, length, whole, 0, (int) stored) == length);
            return true;
        } finally {
            pool.giveBack(whole);
        }
    }

    /** One at a time, since each decoder has a window of its own. */
    private synchronized ArrowBuffer decompressInParts(
            byte codec, InputStream frames, byte @Nullable [] room, long length) throws IOException {
        try (InputStream in = codec == CompressionType.ZSTD
                ? WindowedDecoders.zstd(frames, budget)
                : new Members(frames, Lz4Frame::new)) {
            ArrowBuffer plain = keep(in, room, length);
            requireLength(in.read() < 0);
            return plain;
        }
    }

    private static void requireLength(boolean isAsStated) {
        ArrayDecoder.require(isAsStated, "a compressed buffer is not of the length that it states");
    }

    private byte @Nullable [] borrow(long length) {
        ArrayDecoder.require(length >= 0, "a buffer has a negative length");
        byte[] room = pool.borrow(length);
        if (room == null) {
            hasOverflowed = true;
        } else {
            borrowed.add(room);
        }
        return room;
    }
}
