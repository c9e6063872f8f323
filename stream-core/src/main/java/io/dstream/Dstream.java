package io.dstream;

import java.util.List;

/**
 * A cursor over a table, a chunk of rows at a time. Not for use by two threads.
 *
 * <p>Call {@link #next} until it returns false, reading columns in between. They are valid until the next call of
 * {@code next}, {@code reset} or {@code close}, because their buffers are used again. To write a source of your own,
 * implement the four abstract methods and pass it to {@link Source#of}.
 */
public interface Dstream extends AutoCloseable {
    /** Returns the columns. It works before {@link #next}. */
    Schema schema();

    /** Moves to the next chunk, which is never empty, and tells whether there was one. */
    boolean next();

    /** Returns the chunk that {@link #next} moved to. */
    Chunk chunk();

    /** Goes back to before the first chunk, so that the same rows come again, or throws if they cannot. */
    void reset();

    /** Returns the number of rows in the whole stream, or -1 until it is known. */
    default long numObs() {
        return -1;
    }

    /** Stops the stream's threads and frees its files. Closing again does nothing. */
    @Override
    default void close() {}

    /** Returns the names of the columns. */
    default List<String> names() {
        return schema().names();
    }

    /** Returns the number of columns. */
    default int numVar() {
        return schema().size();
    }

    /** Returns a column of the current chunk by name. */
    default Column get(String name) {
        return chunk().get(name);
    }

    /** Returns a column of the current chunk by position, from 0. */
    default Column getPos(int position) {
        return chunk().column(position);
    }
}
