package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Output;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;

/** zstd, in a class of its own so that its native library is unpacked only if some part needs it. */
final class ZstdCompressor {
    private static final int LEVEL = 3;

    /** Every later read pays for decompression, so it must save this share of a part, and these bytes. */
    private static final int LEAST_SHARE = 8;

    private static final int LEAST_BYTES = 256;

    private byte[] compressed = {};

    /** Compresses the end of an output, from a position on, in place if that is worth it. */
    void compress(Output out, int start) {
        int length = out.position() - start;
        if (length <= LEAST_BYTES) {
            return;
        }
        NativeLibrary.ZSTD.require();
        int bound = Math.toIntExact(Zstd.compressBound(length));
        if (compressed.length < bound) {
            compressed = new byte[bound];
        }
        int shorter = (int) Zstd.compressByteArray(compressed, 0, bound, out.getBuffer(), start, length, LEVEL);
        if (length - shorter >= Math.max(length / LEAST_SHARE, LEAST_BYTES)) {
            out.setPosition(start);
            out.writeBytes(compressed, 0, shorter);
        }
    }

    static void decompress(byte[] compressed, int length, byte[] plain, int start, int plainLength) {
        NativeLibrary.ZSTD.require();
        try {
            long expanded = Zstd.decompressByteArray(plain, start, plainLength, compressed, 0, length);
            CorruptDataException.unless(expanded == plainLength, "a part is shorter than its directory says");
        } catch (ZstdException malformed) {
            throw new CorruptDataException("a part cannot be decompressed");
        }
    }
}
