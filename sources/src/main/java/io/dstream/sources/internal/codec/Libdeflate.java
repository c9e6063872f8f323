package io.dstream.sources.internal.codec;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;

/** libdeflate, whose native code comes only for the usual platforms. Elsewhere the JDK's zlib does its work. */
public final class Libdeflate {
    /** Its files are then smaller than those of zlib's default, which takes four times as long. */
    private static final int LEVEL = 5;

    public static final boolean IS_LOADED = tryLoading();

    private Libdeflate() {}

    private static boolean tryLoading() {
        try {
            new LibdeflateCompressor(LEVEL).close();
            return true;
        } catch (LinkageError | RuntimeException otherPlatform) {
            return false;
        }
    }

    /** Returns the length of the text of the members in a range, or -1 unless the bytes are just that, and it fits. */
    public static int gunzip(byte[] members, int start, int end, byte[] text, int room) {
        int length = 0;
        try (LibdeflateDecompressor decompressor = new LibdeflateDecompressor()) {
            for (int at = start; at < end; ) {
                DecompressionResult member =
                        decompressor.gzipDecompressEx(members, at, end - at, text, length, room - length);
                at += member.inputBytesConsumed();
                length += member.outputBytesProduced();
            }
        } catch (LibdeflateException refused) {
            return -1;
        }
        return length;
    }

    static byte[] gzip(byte[] text) {
        try (LibdeflateCompressor compressor = new LibdeflateCompressor(LEVEL)) {
            return compressor.gzipCompress(text);
        }
    }
}
