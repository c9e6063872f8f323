package io.dstream.sources.arrow;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.Messages;
import io.dstream.ResourceException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.commons.io.function.IOSupplier;

/** One pass of an Arrow reader, whose failures name the file. */
class Batches implements AutoCloseable {
    final String name;
    final ArrowReader reader;
    private final Closeable resources;
    private long count;

    Batches(String name, ArrowReader reader, Closeable resources) {
        this.name = name;
        this.reader = reader;
        this.resources = resources;
    }

    /** Returns the vectors, which hold the latest batch. */
    final VectorSchemaRoot root() {
        return guarded(name, reader::getVectorSchemaRoot);
    }

    /** Loads the next batch, and tells whether there was one. */
    boolean next() {
        count++;
        return guarded(name, reader::loadNextBatch);
    }

    /** Returns a number that changes when the dictionaries may have, which in the file format they never do. */
    final long dictionaryVersion() {
        return reader instanceof ArrowFileReader ? 0 : count;
    }

    /** Arrow checks little, so damage surfaces as any kind of exception, or as a request for absurd amounts of memory. */
    static <T> T guarded(String name, IOSupplier<T> reading) {
        try {
            return reading.get();
        } catch (DstreamException ours) {
            throw ours;
        } catch (OutOfMemoryError | OutOfMemoryException tooLarge) {
            throw new ResourceException(
                    Messages.visible(name) + " is damaged, or has a record batch or a dictionary too large for"
                            + " memory. Write it again in smaller batches.");
        } catch (IOException | RuntimeException failure) {
            String cause = Objects.requireNonNullElse(failure.getMessage(), "a length or a position is out of range");
            cause = cause.startsWith("missing Magic number") ? "it lacks the index at its end" : Messages.quote(cause);
            DataException damaged = new DataException(
                    Messages.visible(name) + " is cut off, damaged or not supported by Arrow: " + cause + ".");
            damaged.addSuppressed(failure);
            throw damaged;
        }
    }

    @Override
    public final void close() {
        try {
            resources.close();
        } catch (IOException failure) {
            throw new ResourceException("close " + Messages.visible(name), failure);
        }
    }
}
