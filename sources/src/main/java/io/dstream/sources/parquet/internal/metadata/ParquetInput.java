package io.dstream.sources.parquet.internal.metadata;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.internal.codec.RandomBytes;
import io.dstream.internal.spill.FileTransfers;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.codec.ByteSource;
import io.dstream.sources.internal.io.SeekableInput;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32;

/** A file that starts and ends as Parquet does. Any number of threads may read it at once. */
public final class ParquetInput implements ByteSource, AutoCloseable {
    public static final int TAIL_BYTES = 1 << 16;

    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int MAGIC_BYTES = 4;
    private static final int TRAILER_BYTES = Integer.BYTES + MAGIC_BYTES;

    private final SeekableInput input;
    private final RandomBytes bytes;

    /** The end of the file, which is read at once. It mostly has the footer, and all of a small file. */
    private final byte[] tail;

    private final long footerStart;
    private final int footerLength;
    private final AtomicLong reads = new AtomicLong();

    /** How many of the reads came before a check of the file's version. */
    private volatile long checkedReads;

    public ParquetInput(SeekableInput input) {
        this.input = input;
        try {
            bytes = input.openUnchecked();
        } catch (IOException failure) {
            throw unreadable(failure);
        }
        try {
            tail = new byte[(int) Math.min(input.size(), TAIL_BYTES)];
            readStored(input.size() - tail.length, tail, 0, tail.length);
            checkReads();
            footerLength = readFrame(input.size());
            footerStart = input.size() - TRAILER_BYTES - footerLength;
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** Checks both ends, and returns the length of the footer. */
    private int readFrame(long size) {
        String start = size < MAGIC_BYTES ? "" : magicAt(0);
        if (start.equals(ENCRYPTED_MAGIC)) {
            throw explain(ParquetDecodingException.unsupported("encryption"));
        }
        if (!start.equals(ParquetFormat.MAGIC)) {
            throw new DataException(Messages.aboutFile(
                    name(),
                    " is not a Parquet file: "
                            + (size == 0 ? "it is empty." : "it does not start with PAR1. Check its format.")));
        }
        if (size < MAGIC_BYTES + TRAILER_BYTES || !magicAt(size - MAGIC_BYTES).equals(ParquetFormat.MAGIC)) {
            throw explain(ParquetDecodingException.damage("it is cut off before its end, or still being written"));
        }
        byte[] word = new byte[Long.BYTES];
        read(size - TRAILER_BYTES, word, 0, Integer.BYTES);
        long length = Words.read(word, 0);
        if (length > Math.min(size - MAGIC_BYTES - TRAILER_BYTES, Integer.MAX_VALUE)) {
            throw explain(ParquetDecodingException.damage("its footer would be longer than the file"));
        }
        return (int) length;
    }

    private String magicAt(long position) {
        byte[] magic = new byte[MAGIC_BYTES];
        read(position, magic, 0, MAGIC_BYTES);
        return new String(magic, StandardCharsets.ISO_8859_1);
    }

    @Override
    public void read(long position, byte[] into, int start, int length) {
        readUnchecked(position, into, start, length);
        checkReads();
    }

    /** Reads bytes that count only after {@link #checkReads}. A check takes longer than to read a small page. */
    public void readUnchecked(long position, byte[] into, int start, int length) {
        long inTail = position - (input.size() - tail.length);
        if (inTail >= 0 && inTail <= tail.length - length) {
            System.arraycopy(tail, (int) inTail, into, start, length);
        } else {
            readStored(position, into, start, length);
        }
    }

    /** Throws unless all that has been read is of the version that the run first found. */
    public void checkReads() {
        long done = reads.get();
        if (done > checkedReads) {
            input.requireUnchanged();
            checkedReads = done;
        }
    }

    private void readStored(long position, byte[] into, int start, int length) {
        try {
            bytes.read(position, into, start, length);
            reads.incrementAndGet();
        } catch (EOFException shorter) {
            throw ResourceException.changed(name());
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    /** Returns a part of the file as a stream that reads ahead by so many bytes, and needs no closing. */
    public InputStream stream(long start, long length, int readAhead) {
        return new BufferedInputStream(stream(start, length), readAhead);
    }

    /** Returns the CRC-32 of a part of the file. */
    public int checksum(long start, int length) {
        CRC32 checksum = new CRC32();
        byte[] part = new byte[Math.min(length, FileTransfers.LARGEST)];
        for (long done = 0; done < length; done += part.length) {
            int count = (int) Math.min(length - done, part.length);
            read(start + done, part, 0, count);
            checksum.update(part, 0, count);
        }
        return (int) checksum.getValue();
    }

    public long footerStart() {
        return footerStart;
    }

    public int footerLength() {
        return footerLength;
    }

    public String name() {
        return input.toString();
    }

    /** Returns the failure to report for a fault at a place such as {@code , column "a"}. */
    public DstreamException explain(ParquetDecodingException fault, Object... place) {
        return fault.at(Messages.aboutFile(name(), place));
    }

    private ResourceException unreadable(IOException cause) {
        return ResourceException.unreadable(name(), cause);
    }

    @Override
    public void close() {
        try {
            bytes.close();
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    @Override
    public String toString() {
        return Messages.visible(name());
    }
}
