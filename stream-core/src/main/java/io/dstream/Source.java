package io.dstream;

import io.dstream.internal.exec.ColumnCollector;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.record.RecordMapping;
import io.dstream.internal.record.RecordReader;
import io.dstream.internal.text.Messages;
import java.util.BitSet;
import java.util.stream.Stream;

/** A recipe for a table. Each {@link #open} gives a cursor of its own, so a source can be shared and used again. */
public interface Source {
    /** The rows in a chunk of an unsegmented stream, unless a source says otherwise. */
    int DEFAULT_CHUNK_SIZE = 10_000;

    /** What {@link #estimatedRows} gives if there is no telling. */
    long UNKNOWN_ROWS = -1;

    /** Returns a source that walks a cursor from its start, for one user at a time. It never closes the cursor. */
    static Source of(Dstream cursor) {
        return cursor instanceof Source source ? source : new CursorSource(cursor);
    }

    /** Returns the columns with their true types, which may take a pass over the data. */
    Schema schema();

    /**
     * Starts a scan, for steps and sinks: chunks come in whatever size suits the source, and a segment may span many.
     * Its columns are those of {@link #draftSchema}, or those of the request's row work if {@link #runsRowWork}.
     */
    Dstream scan(Request request);

    /** Returns the columns to plan a run with. If their types are a guess, the source has told the run so. */
    default Schema draftSchema(Run run) {
        return schema();
    }

    /** Returns roughly how many rows there are, if that is cheap to tell. A join then holds the smaller of its tables. */
    default long estimatedRows(Run run) {
        return UNKNOWN_ROWS;
    }

    /**
     * Returns the columns that {@link #open} leaves unread until they are asked for. A source may name those that cannot fail,
     * if all its scans give the same rows, or else fail on {@link Dstream#reset}.
     */
    default BitSet deferrableColumns(Run run) {
        return new BitSet();
    }

    /**
     * Tells whether a scan runs code that should meet each row once. A run that would read such a source twice keeps its rows
     * instead. It is true of lambdas, of steps of your own, of {@link #of} and of {@link RecordSource}.
     */
    default boolean runsUserCode(Run run) {
        return false;
    }

    /** Tells whether {@link #scan} applies {@link Request#rowWork}. Only then is it given any. */
    default boolean runsRowWork() {
        return false;
    }

    /** Returns the rows in each chunk that user code sees on an unsegmented stream. Very wide tables get fewer. */
    default int chunkSize() {
        return DEFAULT_CHUNK_SIZE;
    }

    /** Returns the threads, memory and notice listener to run with. */
    default Settings settings() {
        return Settings.defaults();
    }

    /** Returns what messages call the table, such as the names of its files. Its {@code toString} is its line in a plan. */
    default String inputName() {
        return Messages.describe(this);
    }

    /** Opens a cursor for user code: each chunk is one whole segment or, without segments, {@link #chunkSize} rows. */
    default Dstream open() {
        return OnDemandCursor.open(this);
    }

    /** Collects all rows in memory. */
    default DataFrame memCopy() {
        return MemCopy.of(this);
    }

    /** Returns a whole column, reading no other, or throws if it takes more than half of the memory budget. */
    default Column getCol(String name) {
        return ColumnCollector.read(this, schema -> schema.position(name));
    }

    /** Returns what {@link #getCol} does for the column at a position, from 0. */
    default Column getColPos(int position) {
        return ColumnCollector.read(this, schema -> position);
    }

    /**
     * Returns the rows as records, reading only the columns that the components name. Close the stream unless it is read
     * to its end. A value that its component cannot hold exactly, such as a null for a primitive, is an error.
     *
     * <p>A component takes the column of exactly its name, or else the only one that differs by letter case and by what
     * joins its words, as {@code body_mass} does from {@code bodyMass}. {@link RecordSource} lists the classes.
     */
    default <R extends Record> Stream<R> records(Class<R> type) {
        return RecordReader.stream(this, new RecordMapping<>(type));
    }

    /** Writes all rows to a sink, and returns how many there were. */
    default long into(Sink sink) {
        return Driver.drain(this, sink);
    }
}
