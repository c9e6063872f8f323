package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.KryoException;
import com.esotericsoftware.kryo.kryo5.io.Input;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.spill.TempFile;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** An open {@code .dstream} file whose footer has been checked. Any number of scans may read it at once. */
public final class TableFile implements AutoCloseable {
    /** The byte 0x89, which no text starts with, and then {@code DSTREAM}. */
    static final long MAGIC = 0x4D41_4552_5453_4489L;

    static final int VERSION = 1;
    static final int HEADER_BYTES = Long.BYTES + 2 * Integer.BYTES;
    static final int TRAILER_BYTES = 3 * Integer.BYTES + Long.BYTES;

    /** The JDK reads through a native buffer as large as the request, and keeps it. */
    static final int LARGEST_TRANSFER = 1 << 20;

    private final RandomBytes source;
    private final String name;
    private final TableFooter footer;
    private final long rows;
    private final long fingerprint;
    private final long blockBytes;

    private TableFile(RandomBytes source, String name) throws IOException {
        this.source = source;
        this.name = name;
        long size = source.size();
        checkHeader(size);
        Input trailer = read(size - TRAILER_BYTES, TRAILER_BYTES);
        int length = trailer.readInt();
        int checksum = trailer.readInt();
        int trailerChecksum = trailer.readInt();
        CorruptDataException.unless(trailer.readLong() == MAGIC, "its end is missing");
        CorruptDataException.verify(trailer.getBuffer(), 0, 2 * Integer.BYTES, trailerChecksum);
        long footerStart = size - TRAILER_BYTES - length;
        CorruptDataException.unless(length > 0 && footerStart >= HEADER_BYTES, "a length is out of range");
        Input stored = read(footerStart, length);
        CorruptDataException.verify(stored.getBuffer(), 0, length, checksum);
        footer = TableFooter.read(stored, name);
        rows = countRows(footer.entries(), footerStart);
        blockBytes = footerStart - HEADER_BYTES;
        fingerprint = (size << Integer.SIZE) ^ checksum;
    }

    /** Reads the footer of a temporary file, which is closed with the result, or on failure. */
    public static TableFile open(TempFile file) {
        return open(new TempFileBytes(file), file.name());
    }

    /** Does the same for any file, under a name for messages. */
    public static TableFile open(RandomBytes source, String name) {
        try {
            return new TableFile(source, name);
        } catch (IOException | RuntimeException failure) {
            closeQuietly(source);
            throw explain(failure, name);
        }
    }

    private void checkHeader(long size) throws IOException {
        if (size < Long.BYTES || read(0, Long.BYTES).readLong() != MAGIC) {
            throw new DataException(Messages.aboutFile(name, " is not a dstream file, or its start is damaged."));
        }
        CorruptDataException.unless(size >= HEADER_BYTES + TRAILER_BYTES, "its end is missing");
        Input header = read(0, HEADER_BYTES);
        header.setPosition(Long.BYTES);
        int version = header.readInt();
        CorruptDataException.verify(header.getBuffer(), 0, header.position(), header.readInt());
        if (version != VERSION) {
            throw new DataException(Messages.aboutFile(
                    name,
                    " has format version " + version + ", but this release reads only version " + VERSION
                            + ". Upgrade dstream to read it."));
        }
    }

    private static long countRows(Input entries, long footerStart) {
        long rows = 0;
        long end = HEADER_BYTES;
        while (!entries.end()) {
            TableBlock block = TableBlock.read(entries);
            rows += block.rows();
            end += block.length();
        }
        CorruptDataException.unless(end == footerStart, "its length is not what its index says");
        return rows;
    }

    /** Returns the columns and segment keys. */
    public Schema schema() {
        return footer.schema();
    }

    public long rows() {
        return rows;
    }

    /** Returns the bytes that a whole scan adds to {@link io.dstream.internal.exec.RunContext#bytesRead}. */
    public long blockBytes() {
        return blockBytes;
    }

    /** Returns a number that changes with the contents, since the footer's checksum covers all other checksums. */
    public long fingerprint() {
        return fingerprint;
    }

    /**
     * Starts a scan that heeds the request's columns and ranges. Closing it leaves the file open. */
    public Dstream scan(Request request) {
        return scan(request, 0, bytes -> {});
    }

    /**
     * Does the same as a part of a longer scan.
     *
     * @param firstSegment the number to give the first segment; the last gets less than that plus {@link #rows}
     * @param progress hears of the stored bytes of each block, on the caller's thread
     */
    public Dstream scan(Request request, long firstSegment, IntConsumer progress) {
        return MorselScan.of(new BlockScan(this, footer, HEADER_BYTES, request, firstSegment, progress), request.run());
    }

    /** Cuts the blocks into consecutive ranges, each of which but the last has at least so many stored bytes. */
    public List<BlockRange> split(long bytes) {
        List<BlockRange> ranges = new ArrayList<>();
        Input entries = footer.entries();
        long position = HEADER_BYTES;
        for (int block = 0; !entries.end(); ) {
            int first = block;
            long start = position;
            do {
                position += TableBlock.read(entries).length();
                block++;
            } while (position - start < bytes && !entries.end());
            ranges.add(new BlockRange(first, block, start));
        }
        return ranges;
    }

    /** Starts a scan of a range that {@link #split} gave for a file with this {@link #fingerprint}. */
    public Dstream scan(Request request, BlockRange range) {
        return MorselScan.of(
                new BlockScan(this, footer.only(range), range.position(), request, 0, bytes -> {}), request.run());
    }

    String name() {
        return name;
    }

    private Input read(long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return new Input(bytes);
    }

    void read(long position, byte[] bytes, int start, int length) throws IOException {
        source.read(position, bytes, start, length);
    }

    /** Returns a failure to read or decode as one that names the file. */
    static RuntimeException explain(Exception failure, String name) {
        if (failure instanceof IOException unreadable) {
            return ResourceException.unreadable(name, unreadable);
        }
        if (failure instanceof CorruptDataException
                || failure instanceof KryoException
                || failure instanceof PlanException) {
            String problem =
                    failure instanceof CorruptDataException ? failure.getMessage() : "its contents make no sense";
            return new DataException(
                    Messages.aboutFile(name, " is damaged or cut off: " + problem + ". Copy or write it again."));
        }
        return (RuntimeException) failure;
    }

    @Override
    public void close() {
        closeQuietly(source);
    }

    private static void closeQuietly(RandomBytes source) {
        try {
            source.close();
        } catch (IOException ignored) {
            // A failure to close what was only read loses nothing.
        }
    }
}
