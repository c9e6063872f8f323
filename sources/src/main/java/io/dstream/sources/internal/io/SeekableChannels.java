package io.dstream.sources.internal.io;

import io.dstream.ResourceException;
import io.dstream.internal.codec.RandomBytes;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/** A user's channels, one for each scan. Only a change of size shows that they hold other bytes. */
record SeekableChannels(IOSupplier<RandomBytes> opener, String name, long size) implements SeekableInput {
    static SeekableInput of(IOSupplier<RandomBytes> opener, String name) {
        try (RandomBytes bytes = opener.get()) {
            return new SeekableChannels(opener, name, bytes.size());
        } catch (IOException failure) {
            throw ResourceException.unreadable(name, failure);
        }
    }

    @Override
    public RandomBytes openUnchecked() throws IOException {
        RandomBytes bytes = opener.get();
        try {
            if (bytes.size() != size) {
                throw ResourceException.changed(name);
            }
            return bytes;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(bytes);
            throw failure;
        }
    }

    @Override
    public void requireUnchanged() {}

    @Override
    public String toString() {
        return name;
    }
}
