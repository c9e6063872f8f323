package io.dstream.sources;

import java.io.Closeable;
import java.io.IOException;

/**
 * Opens the same bytes from their start each time, so that a source can be read again without a copy. The source closes all that
 * it opens. It may call this several times in one run, and from any thread.
 *
 * @param <T> the stream or channel
 */
@FunctionalInterface
public interface Opener<T extends Closeable> {
    /** Returns a new stream or channel. */
    T open() throws IOException;
}
