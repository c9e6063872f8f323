package io.dstream.codec;

import com.esotericsoftware.kryo.kryo5.KryoException;
import com.esotericsoftware.kryo.kryo5.io.Input;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Schema;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** An open {@code .dstream} file whose footer has been checked. Any number of scans may read it at once. */
public final class TableFile implements AutoCloseable {
    /** The byte 0x89, which no text starts with, and then {@code DSTREAM}. */
    static final long MAGIC = 0x4D41_4552_5453_4489L;

    static final int VERSION = 1;
    static final int HEADER_BYTES = Long.BYTES + 2 * Integer.BYTES;
    static final int TRAILER_BYTES = 3 * Integer.BYTES + Long.BYTES;

    /** The JDK reads through a native buffer as large as the request, and keeps it. */
    static final int LARGEST_TRANSFER = 1 << 20;

    private final FileChannel channel;
    private final String name;
    private final Footer footer;
    private final long rows;
    private final long fingerprint;
    private final long blockBytes;

    private TableFile(FileChannel channel, String name) throws IOException {
        this.channel = channel;
        this.name = name;
        long size = channel.size();
        checkHeader(size);
        Input trailer = read(size - TRAILER_BYTES, TRAILER_BYTES);
        int length = trailer.readInt();
        int checksum = trailer.readInt();
        int trailerChecksum = trailer.readInt();
        Damage.unless(trailer.readLong() == MAGIC, "its end is missing");
        Damage.verify(trailer.getBuffer(), 0, 2 * Integer.BYTES, trailerChecksum);
        long footerStart = size - TRAILER_BYTES - length;
        Damage.unless(length > 0 && footerStart >= HEADER_BYTES, "a length is out of range");
        Input stored = read(footerStart, length);
        Damage.verify(stored.getBuffer(), 0, length, checksum);
        footer = Footer.read(stored, name);
        rows = countRows(footer.entries(), footerStart);
        blockBytes = footerStart - HEADER_BYTES;
        fingerprint = (size << Integer.SIZE) ^ checksum;
    }

    /** Reads the footer of a file, under a name for messages. The channel is closed with the result, or on failure. */
    public static TableFile open(FileChannel channel, String name) {
        try {
            return new TableFile(channel, name);
        } catch (IOException | RuntimeException failure) {
            closeQuietly(channel);
            throw explain(failure, name);
        }
    }

    private void checkHeader(long size) throws IOException {
        if (size < Long.BYTES || read(0, Long.BYTES).readLong() != MAGIC) {
            throw new DataException(Messages.visible(name) + " is not a dstream file, or its start is damaged.");
        }
        Damage.unless(size >= HEADER_BYTES + TRAILER_BYTES, "its end is missing");
        Input header = read(0, HEADER_BYTES);
        header.setPosition(Long.BYTES);
        int version = header.readInt();
        Damage.verify(header.getBuffer(), 0, header.position(), header.readInt());
        if (version != VERSION) {
            throw new DataException(Messages.visible(name) + " has format version " + version
                    + ", but this release reads only version " + VERSION + ". Upgrade dstream to read it.");
        }
    }

    private static long countRows(Input entries, long footerStart) {
        long rows = 0;
        long end = HEADER_BYTES;
        while (!entries.end()) {
            Block block = Block.read(entries);
            rows += block.rows();
            end += block.length();
        }
        Damage.unless(end == footerStart, "its length is not what its index says");
        return rows;
    }

    /** Returns the columns and segment keys. */
    public Schema schema() {
        return footer.schema();
    }

    /** Returns the number of rows. */
    public long rows() {
        return rows;
    }

    /** Returns the bytes that a whole scan adds to {@link Run#bytesRead}. */
    public long blockBytes() {
        return blockBytes;
    }

    /** Returns a number that changes with the contents, since the footer's checksum covers all other checksums. */
    public long fingerprint() {
        return fingerprint;
    }

    /**
     * Starts a scan that heeds the request's columns, ranges and row work. Closing it leaves the file open.
     *
     * @param firstSegment the number to give the first segment; the last gets less than that plus {@link #rows}
     */
    public Dstream scan(Request request, long firstSegment) {
        return new BlockScan(this, footer, request, firstSegment);
    }

    /** Tells whether the file can still be read. Interrupting a thread that reads it closes it. */
    public boolean isOpen() {
        return channel.isOpen();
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
        for (int done = 0; done < length; ) {
            ByteBuffer piece = ByteBuffer.wrap(bytes, start + done, Math.min(length - done, LARGEST_TRANSFER));
            int count = channel.read(piece, position + done);
            if (count < 0) {
                throw new EOFException();
            }
            done += count;
        }
    }

    /** Returns a failure to read or decode as one that names the file. */
    static RuntimeException explain(Exception failure, String name) {
        if (failure instanceof IOException unreadable) {
            return new ResourceException("read " + Messages.visible(name), unreadable);
        }
        if (failure instanceof Damage || failure instanceof KryoException || failure instanceof PlanException) {
            String problem = failure instanceof Damage ? failure.getMessage() : "its contents make no sense";
            return new DataException(
                    Messages.visible(name) + " is damaged or cut off: " + problem + ". Copy or write it again.");
        }
        return (RuntimeException) failure;
    }

    @Override
    public void close() {
        closeQuietly(channel);
    }

    private static void closeQuietly(FileChannel channel) {
        try {
            channel.close();
        } catch (IOException ignored) {
            // A failure to close what was only read loses nothing.
        }
    }
}
