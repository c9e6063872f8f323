package io.dstream;

/** A recipe for putting a table somewhere. See {@link Source#into}. */
public interface Sink {
    /** Starts the output for a table with the given columns. */
    Writer open(Schema schema, Run run);

    /**
     * Tells whether a writer that is closed without a commit leaves no trace. If so, it is given rows while their types
     * are still a guess, which saves a pass over a CSV file.
     */
    default boolean canStartOver() {
        return false;
    }

    /**
     * Tells whether a writer calls {@link Run#confirmGuesses} itself before anything shows. If so, it too is opened before the
     * first row.
     */
    default boolean confirmsGuesses() {
        return false;
    }

    /** Takes any number of chunks, then a commit if all went well, and always a close. */
    interface Writer extends AutoCloseable {
        /** Takes a chunk of a scan, which is valid only during the call. */
        void write(Chunk chunk);

        /** Completes the output. */
        void commit();

        /** Frees what the writer holds, discarding the output if it was not committed. */
        @Override
        default void close() {}
    }
}
