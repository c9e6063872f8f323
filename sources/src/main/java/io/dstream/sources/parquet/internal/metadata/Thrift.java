package io.dstream.sources.parquet.internal.metadata;

import io.dstream.DstreamException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Carries the library's structures to and from bytes. Its own transport has SLF4J print a warning, and lets a damaged
 * length allocate far more than the file holds.
 */
public final class Thrift extends TTransport {
    private final InputStream in;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private int remaining;

    private Thrift(InputStream in, int length) {
        this.in = in;
        this.remaining = length;
    }

    /** Fills a structure, named for messages, from at most so many bytes, and returns how many it took. */
    public static int read(TBase<?, ?> structure, String name, InputStream in, int length) {
        Thrift transport = new Thrift(in, length);
        try {
            structure.read(new TCompactProtocol(transport, length, length));
        } catch (DstreamException unreadable) {
            throw unreadable;
        } catch (TException | RuntimeException | StackOverflowError malformed) {
            // The library skips unknown fields by a recursion that has no limit.
            throw ParquetDecodingException.damage(name + " cannot be decoded");
        }
        return length - transport.remaining;
    }

    static byte[] write(TBase<?, ?> structure) {
        Thrift transport = new Thrift(InputStream.nullInputStream(), 0);
        try {
            structure.write(new TCompactProtocol(transport));
        } catch (TException incomplete) {
            throw new IllegalArgumentException(incomplete);
        }
        return transport.out.toByteArray();
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws TTransportException {
        checkReadBytesAvailable(length);
        remaining -= length;
        try {
            return in.readNBytes(bytes, start, length);
        } catch (IOException failure) {
            throw new TTransportException(failure);
        }
    }

    @Override
    public void checkReadBytesAvailable(long length) throws TTransportException {
        if (length < 0 || length > remaining) {
            throw new TTransportException(TTransportException.END_OF_FILE);
        }
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        out.write(bytes, start, length);
    }

    @Override
    public TConfiguration getConfiguration() {
        return TConfiguration.DEFAULT;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void open() {}

    @Override
    public void close() {}

    @Override
    public void updateKnownMessageSize(long size) {}

    @Override
    public void resetMessageSizeAndConsumedBytes(long size) {}
}
