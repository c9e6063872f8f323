package io.dstream.sources.parquet;

import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/** Checks a page, and then decompresses it whole or, if it is too large for that, opens it as a stream. */
final class PageLoader {
    private static final int READ_AHEAD = 1 << 14;

    private final OpenFile file;
    private final Memory memory;
    private byte[] stored = {};

    PageLoader(OpenFile file, Memory memory) {
        this.file = file;
        this.memory = memory;
    }

    /** Leaves out so many bytes at the start, which are never compressed. */
    void load(PageHeader header, long start, int skipped, CompressionCodec codec, PageBytes into) {
        int storedLength = header.compressed_page_size - skipped;
        int length = header.uncompressed_page_size - skipped;
        boolean isPlain = codec == CompressionCodec.UNCOMPRESSED || length == 0;
        Fault.damageUnless(!isPlain || length == 0 || length == storedLength, "a page has two lengths");
        into.close();
        if (header.compressed_page_size > memory.pageBytes || length > memory.pageBytes) {
            if (codec != CompressionCodec.LZ4) {
                verify(header, header.isSetCrc() ? file.checksum(start, header.compressed_page_size) : 0);
                InputStream in = file.stream(start + skipped, storedLength, READ_AHEAD);
                into.stream(isPlain ? in : PageStreams.decompress(codec, in), length);
                return;
            }
            into.claim((long) length + storedLength, "a page in the old LZ4 codec");
        }
        if (stored.length < header.compressed_page_size) {
            stored = new byte[header.compressed_page_size + header.compressed_page_size / 8];
        }
        file.read(start, stored, 0, header.compressed_page_size);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored, 0, header.compressed_page_size);
            verify(header, (int) checksum.getValue());
        }
        if (isPlain) {
            System.arraycopy(stored, skipped, into.fill(length), 0, length);
        } else {
            PageCodecs.decompress(codec, stored, skipped, storedLength, into.fill(length), length);
        }
    }

    private static void verify(PageHeader header, int checksum) {
        Fault.damageUnless(!header.isSetCrc() || header.crc == checksum, "the checksum of a page does not match");
    }

    /** Returns levels that lie before the values of a loaded page. */
    PageBytes loadLevels(long start, int length, PageBytes page) {
        PageBytes levels = page.companion(length);
        file.read(start, levels.bytes, 0, length);
        return levels;
    }
}
