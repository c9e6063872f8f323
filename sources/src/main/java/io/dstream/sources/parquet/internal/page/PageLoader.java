package io.dstream.sources.parquet.internal.page;

import io.dstream.DstreamException;
import io.dstream.sources.internal.codec.ScratchFile;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.thrift.PageHeader;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;

/**
 * Checks a page and decompresses it. One that is too large for its leaf's share goes to disk, since a decompressor that stayed
 * open for each leaf would hold a window of its own.
 */
final class PageLoader {
    private static final int READ_AHEAD = 1 << 14;

    private final ParquetInput file;
    private final ScanMemory memory;
    private final ScratchFile.Slot slot;

    PageLoader(ParquetInput file, ScanMemory memory) {
        this.file = file;
        this.memory = memory;
        this.slot = memory.spill.new Slot();
    }

    /** Leaves out so many bytes at the start, which are never compressed. */
    void load(PageHeader header, int skipped, PageBytes into) {
        CompressionCodec codec = header.codec;
        int storedLength = header.storedLength - skipped;
        int length = header.plainLength - skipped;
        boolean isPlain = codec == CompressionCodec.UNCOMPRESSED || length == 0;
        ParquetDecodingException.damageUnless(
                !isPlain || length == 0 || length == storedLength, "a page has two lengths");
        ParquetFormat.loadLibrary(codec);
        into.close();
        if (Math.max(header.storedLength, length) <= memory.pageBytes) {
            if (isPlain && length == header.storedLength) {
                read(header, into.fill(length));
                return;
            }
            byte[] stored = memory.pool.take(header.storedLength);
            read(header, stored);
            if (isPlain) {
                System.arraycopy(stored, skipped, into.fill(length), 0, length);
            } else {
                PageCodecs.decompress(codec, stored, skipped, storedLength, into.fill(length), length);
            }
            memory.pool.giveBack(stored);
        } else if (isPlain) {
            verifyInFile(header);
            into.stream(file, header.start + skipped, length);
        } else {
            into.stream(memory.spill, spill(header, skipped), length);
        }
    }

    /** Returns the position at which it put the decompressed page. */
    private long spill(PageHeader header, int skipped) {
        CompressionCodec codec = header.codec;
        int storedLength = header.storedLength - skipped;
        int length = header.plainLength - skipped;
        long bytes = (long) header.storedLength + length;
        long position = slot.reserve(length);
        try {
            memory.scratch.run(bytes, () -> {
                if (bytes <= memory.rowBytes) {
                    byte[] packed = new byte[header.storedLength];
                    byte[] plain = new byte[length];
                    read(header, packed);
                    PageCodecs.decompress(codec, packed, skipped, storedLength, plain, length);
                    memory.spill.write(position, plain, length);
                } else {
                    verifyInFile(header);
                    try (InputStream in = PageStreams.decompress(
                            codec, file.stream(header.start + skipped, storedLength, READ_AHEAD), memory.rowBytes)) {
                        PageCodecs.requireLength(memory.spill.write(position, in, length) && in.read() < 0);
                    }
                }
            });
        } catch (ParquetDecodingException | DstreamException explained) {
            throw explained;
        } catch (IOException | RuntimeException failure) {
            throw PageStreams.mayLackMemory(codec, failure)
                    ? ParquetDecodingException.tooLarge("a page", length)
                    : PageCodecs.undecodable();
        }
        return position;
    }

    private void read(PageHeader header, byte[] into) {
        file.readUnchecked(header.start, into, 0, header.storedLength);
        if (header.hasChecksum) {
            CRC32 checksum = new CRC32();
            checksum.update(into, 0, header.storedLength);
            verify(header, (int) checksum.getValue());
        }
    }

    private void verifyInFile(PageHeader header) {
        if (header.hasChecksum) {
            verify(header, file.checksum(header.start, header.storedLength));
        }
    }

    private static void verify(PageHeader header, int checksum) {
        ParquetDecodingException.damageUnless(header.checksum == checksum, "the checksum of a page does not match");
    }

    /** Returns levels that lie before the values of a loaded page. */
    PageBytes loadLevels(long start, int length, PageBytes page) {
        PageBytes levels = page.companion(length);
        file.readUnchecked(start, levels.bytes, 0, length);
        return levels;
    }
}
