package io.dstream.sources.internal.zip;

import io.dstream.sources.internal.codec.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/** The content of a file in a zip archive, held to its length and its checksum, which the readers of libraries leave unchecked. */
final class ZipEntryStream extends BulkInputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private final ZipArchiveEntry entry;
    private final InputStream content;
    private final CRC32 checksum = new CRC32();
    private long left;

    private ZipEntryStream(ZipArchiveEntry entry, InputStream content) {
        this.entry = entry;
        this.content = content;
        this.left = entry.getSize();
    }

    static InputStream open(ZipArchiveEntry entry, IOSupplier<InputStream> archive) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new IOException("it needs a password. Unpack it first");
        }
        InputStream packed = archive.get();
        try {
            packed.skipNBytes(entry.getDataOffset());
            return new ZipEntryStream(entry, unpack(entry.getMethod(), packed));
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(packed);
            throw failure;
        }
    }

    private static InputStream unpack(int method, InputStream packed) throws IOException {
        if (method == ZipMethod.STORED.getCode()) {
            return packed;
        }
        if (method == ZipMethod.DEFLATED.getCode()) {
            return new InflaterInputStream(packed, new Inflater(true), BUFFER_BYTES) {
                @Override
                public void close() throws IOException {
                    inf.end();
                    super.close();
                }
            };
        }
        if (method == ZipMethod.ENHANCED_DEFLATED.getCode()) {
            return new Deflate64CompressorInputStream(new BufferedInputStream(packed, BUFFER_BYTES));
        }
        if (method == ZipMethod.BZIP2.getCode()) {
            return new BZip2CompressorInputStream(new BufferedInputStream(packed, BUFFER_BYTES));
        }
        throw new IOException("it is compressed by another method than deflate or bzip2. Unpack it first");
    }

    @Override
    protected int readSome(byte[] bytes, int start, int length) throws IOException {
        int count = left > 0 ? content.read(bytes, start, (int) Math.min(length, left)) : -1;
        if (count >= 0) {
            checksum.update(bytes, start, count);
            left -= count;
        }
        if ((count < 0 && left != 0) || (left == 0 && checksum.getValue() != entry.getCrc())) {
            throw new IOException("it is damaged: its length or its checksum is wrong");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
