package io.dstream.sources.arrow;

import com.esotericsoftware.kryo.kryo5.io.ByteBufferInputStream;
import io.dstream.sources.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.arrow.compression.ZstdCompressionCodec;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.AbstractCompressionCodec;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.commons.io.IOUtils;

/** The compressions of Arrow's buffers, for the reader and the writer. */
public final class Codecs implements CompressionCodec.Factory {
    /** Creates the factory. */
    public Codecs() {}

    @Override
    public CompressionCodec createCodec(CompressionUtil.CodecType type) {
        return switch (type) {
            case NO_COMPRESSION -> NoCompressionCodec.INSTANCE;
            case ZSTD -> new ZstdCompressionCodec();
            case LZ4_FRAME -> new Lz4();
        };
    }

    @Override
    public CompressionCodec createCodec(CompressionUtil.CodecType type, int level) {
        return createCodec(type);
    }

    /** Arrow's own holds several copies of a buffer on the heap, and writes with the slow coder of commons-compress. */
    private static final class Lz4 extends AbstractCompressionCodec {
        private static final int HEADER = (int) CompressionUtil.SIZE_OF_UNCOMPRESSED_LENGTH;

        @Override
        public CompressionUtil.CodecType getCodecType() {
            return CompressionUtil.CodecType.LZ4_FRAME;
        }

        @Override
        protected ArrowBuf doCompress(BufferAllocator allocator, ArrowBuf plain) {
            ByteArrayOutputStream frame = new ByteArrayOutputStream();
            try (OutputStream out = Compression.LZ4.compress(frame)) {
                plain.getBytes(0, out, Math.toIntExact(plain.writerIndex()));
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
            ArrowBuf compressed = allocator.buffer((long) HEADER + frame.size()).writerIndex(HEADER);
            compressed.writeBytes(frame.toByteArray());
            return compressed;
        }

        @Override
        protected ArrowBuf doDecompress(BufferAllocator allocator, ArrowBuf compressed) {
            long length = readUncompressedLength(compressed);
            ByteBuffer frame = compressed.nioBuffer(HEADER, Math.toIntExact(compressed.writerIndex() - HEADER));
            ArrowBuf plain = allocator.buffer(length);
            try (InputStream in = Compression.LZ4.decompress(new ByteBufferInputStream(frame))) {
                byte[] piece = IOUtils.byteArray();
                for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                    plain.writeBytes(piece, 0, count);
                }
                if (plain.writerIndex() != length) {
                    throw new IOException("a compressed buffer is not of the length that it states");
                }
                return plain;
            } catch (IOException damaged) {
                throw new UncheckedIOException(damaged);
            }
        }
    }
}
