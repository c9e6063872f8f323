package io.dstream.sources;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.XXHashFactory;

/** Framed lz4 takes two libraries: commons-compress writes it very slowly, and lz4-java cannot read linked blocks. */
final class Lz4 {
    private Lz4() {}

    static OutputStream compress(OutputStream out) throws IOException {
        return new LZ4FrameOutputStream(
                out,
                LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
                /* knownSize= */ -1,
                LZ4Factory.safeInstance().fastCompressor(),
                XXHashFactory.safeInstance().hash32(),
                LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
                LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
    }

    /** commons-compress takes a cut just after a block's length for the end, and fails only if it is asked again. */
    static InputStream confirmingEnd(InputStream decompressed) {
        return new FilterInputStream(decompressed) {
            @Override
            public int read() throws IOException {
                int next = in.read();
                return next < 0 ? in.read() : next;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = in.read(bytes, offset, length);
                return count < 0 ? in.read(bytes, offset, length) : count;
            }
        };
    }
}
