package io.dstream.sources.internal.codec;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;

/** libdeflate, whose native code comes only for the usual platforms. Elsewhere the JDK's zlib does its work. */
final class Libdeflate {
    /** Its files are then smaller than those of zlib's default, which takes four times as long. */
    private static final int LEVEL = 5;

    static final boolean IS_LOADED = tryLoading();

    private Libdeflate() {}

    private static boolean tryLoading() {
        try {
            new LibdeflateCompressor(LEVEL).close();
            return true;
        } catch (LinkageError | RuntimeException otherPlatform) {
            return false;
        }
    }

    static byte[] gzip(byte[] text) {
        try (LibdeflateCompressor compressor = new LibdeflateCompressor(LEVEL)) {
            return compressor.gzipCompress(text);
        }
    }
}
