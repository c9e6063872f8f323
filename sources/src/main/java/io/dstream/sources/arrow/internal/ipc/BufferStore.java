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
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.commons.io.IOUtils;

/** Holds the buffers of a record batch or a dictionary: on the heap up to a limit, and beyond it on disk. */
final class BufferStore {
    private static final int LARGEST_ARRAY = 1 << 30;

    /** A longer buffer that is not compressed is read where it lies. */
    private static final int LARGEST_COPY = 16 << 20;

    private final long limit;
    private final long budget;
    private final ScratchFile spill;
    private byte[] arena = {};
    private int used;
    private long held;

    BufferStore(long limit, long budget, ScratchFile spill) {
        this.limit = Math.min(limit, LARGEST_ARRAY);
        this.budget = budget;
        this.spill = spill;
    }

    /** Lets the memory of all buffers be used again. */
    void clear() {
        used = 0;
        held = arena.length;
    }

    /** Returns a part of a body that is not compressed. */
    ArrowBuffer load(ByteSource body, long position, long length) {
        if (length > LARGEST_COPY || !makeRoom(length)) {
            return new ArrowBuffer.OnDisk(body, position, length);
        }
        body.read(position, arena, used, (int) length);
        return take(length);
    }

    /** Returns the next bytes of a stream. */
    ArrowBuffer keep(InputStream in, long length) throws IOException {
        if (makeRoom(length)) {
            IOUtils.readFully(in, arena, used, (int) length);
            return take(length);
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
        if (codec == CompressionType.ZSTD && stored <= limit / 2 && makeRoom(length)) {
            NativeLibrary.ZSTD.require();
            byte[] frame = new byte[(int) stored];
            body.read(position, frame, 0, frame.length);
            requireLength(Zstd.decompressByteArray(arena, used, (int) length, frame, 0, frame.length) == length);
            return take(length);
        }
        InputStream frames = new BufferedInputStream(body.stream(position, stored));
        try (InputStream in = codec == CompressionType.ZSTD
                ? WindowedDecoders.zstd(frames, budget)
                : new Members(frames, Lz4Frame::new)) {
            ArrowBuffer plain = keep(in, length);
            requireLength(in.read() < 0);
            return plain;
        }
    }

    private static void requireLength(boolean isAsStated) {
        ArrayDecoder.require(isAsStated, "a compressed buffer is not of the length that it states");
    }

    private boolean makeRoom(long length) {
        ArrayDecoder.require(length >= 0, "a buffer has a negative length");
        if (length <= arena.length - used) {
            return true;
        }
        long kept = used == 0 ? held - arena.length : held;
        if (length > limit - kept) {
            return false;
        }
        arena = new byte[(int) Math.max(length, Math.min(2L * arena.length, limit - kept))];
        held = kept + arena.length;
        used = 0;
        return true;
    }

    private ArrowBuffer take(long length) {
        used += (int) length;
        return ArrowBuffer.of(arena, used - (int) length, (int) length);
    }
}
