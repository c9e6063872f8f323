package io.dstream.sources.parquet.internal.page;

import com.github.luben.zstd.Zstd;
import io.dstream.sources.internal.codec.Libdeflate;
import io.dstream.sources.internal.codec.SnappyBlock;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;

/** Decompresses whole pages. The library of a codec is loaded only when a page needs it. */
final class PageCodecs {
    private static final int HADOOP_HEADER = 2 * Integer.BYTES;

    private PageCodecs() {}

    /** Fills the start of an array with exactly so many bytes. */
    static void decompress(CompressionCodec codec, byte[] in, int start, int inLength, byte[] out, int length) {
        long found;
        try {
            found = switch (codec) {
                case ZSTD -> Zstd.decompressByteArray(out, 0, length, in, start, inLength);
                case SNAPPY -> SnappyBlock.decompress(in, start, inLength, out, length);
                case LZ4_RAW -> lz4(in, start, inLength, out, 0, length);
                case LZ4 -> oldLz4(ByteBuffer.wrap(in, start, inLength), out, length);
                case GZIP -> gzip(in, start, inLength, out, length);
                default -> asStream(codec, in, start, inLength, out, length);
            };
        } catch (ParquetDecodingException unsupported) {
            throw unsupported;
        } catch (IOException | RuntimeException malformed) {
            throw undecodable();
        }
        requireLength(found == length);
    }

    /** The stream is slower, but takes what follows the members, such as padding. */
    private static int gzip(byte[] in, int start, int inLength, byte[] out, int length) throws IOException {
        int found = Libdeflate.IS_LOADED ? Libdeflate.gunzip(in, start, start + inLength, out, length) : -1;
        return found >= 0 ? found : asStream(CompressionCodec.GZIP, in, start, inLength, out, length);
    }

    private static int asStream(CompressionCodec codec, byte[] in, int start, int inLength, byte[] out, int length)
            throws IOException {
        try (InputStream stream =
                PageStreams.decompress(codec, new ByteArrayInputStream(in, start, inLength), length)) {
            int count = stream.readNBytes(out, 0, length);
            // Reading on has the stream verify its checksum.
            return stream.read() < 0 ? count : -1;
        }
    }

    static void requireLength(boolean isAsStated) {
        ParquetDecodingException.damageUnless(isAsStated, "a page is not as long as its header says");
    }

    static ParquetDecodingException undecodable() {
        return ParquetDecodingException.damage("a page cannot be decompressed");
    }

    private static int lz4(byte[] in, int start, int inLength, byte[] out, int outStart, int most) {
        return LZ4Factory.fastestInstance().safeDecompressor().decompress(in, start, inLength, out, outStart, most);
    }

    /** Under this name, some writers put two lengths before each block, as Hadoop does, and some wrote one bare block. */
    private static int oldLz4(ByteBuffer in, byte[] out, int length) {
        int offset = in.arrayOffset();
        if (!hasHadoopFrames(in.duplicate(), length)) {
            return lz4(in.array(), offset + in.position(), in.remaining(), out, 0, length);
        }
        int done = 0;
        while (in.hasRemaining()) {
            int plain = in.getInt();
            int stored = in.getInt();
            done += lz4(in.array(), offset + in.position(), stored, out, done, plain);
            in.position(in.position() + stored);
        }
        return done;
    }

    private static boolean hasHadoopFrames(ByteBuffer in, int length) {
        long total = 0;
        while (in.remaining() >= HADOOP_HEADER) {
            total += Integer.toUnsignedLong(in.getInt());
            int stored = in.getInt();
            if (stored < 0 || stored > in.remaining()) {
                return false;
            }
            in.position(in.position() + stored);
        }
        return total == length && !in.hasRemaining();
    }
}
