package io.dstream.internal.record;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.RecordSource;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan of a {@link RecordSource}. It calls the accessors only of the columns that are asked for. */
public final class RecordScan<R extends Record> extends BaseDstream {
    private final RecordMapping<R> shape;
    private final Supplier<? extends Stream<? extends R>> streams;
    private final int chunkSize;
    private final Request request;
    private final RecordWriter<R> writer;

    private @Nullable Stream<? extends R> stream;
    private Iterator<? extends R> records = Collections.emptyIterator();
    private long rowsRead;

    public RecordScan(
            RecordMapping<R> shape,
            Supplier<? extends Stream<? extends R>> streams,
            Schema schema,
            int chunkSize,
            Request request) {
        super(schema);
        this.shape = shape;
        this.streams = streams;
        this.chunkSize = chunkSize;
        this.request = request;
        this.writer = new RecordWriter<>(shape, schema, request.columns(), RecordScan::advice);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (stream == null) {
            // The records come from user code, which must not see a run that is then done again.
            request.run().confirmGuesses();
            stream = streams.get();
            records = stream.iterator();
        }
        if (records.hasNext()) {
            return readChunk();
        }
        if (numObs() >= 0 && numObs() != rowsRead) {
            throw new DataException("The first pass over the records of " + shape.name() + " gave "
                    + Messages.count(numObs(), "row") + ", but this one " + rowsRead
                    + ". Give the same records each time, or collect them with memCopy().");
        }
        return null;
    }

    private Chunk readChunk() {
        writer.clear();
        long mostBytes = MemoryBudget.of(request.run()).slot();
        long bytes = 0;
        int size = 0;
        do {
            bytes += writer.append(records.next(), rowsRead);
            size++;
            rowsRead++;
        } while (size < chunkSize && bytes < mostBytes && rowsRead != request.limit() && records.hasNext());
        Column[] columns = new Column[schema().size()];
        writer.show(size, columns, 0);
        return Chunk.of(schema(), size, columns, null);
    }

    private static String advice(Type type) {
        if (type.hasUnit()) {
            return type.unit() == TickUnit.MICROS
                    ? " For more digits, use inNanoseconds."
                    : " Nanoseconds reach from 1677 to 2262. Beyond that, truncate the values to microseconds.";
        }
        return DigitEvidence.matters(type) ? " Declare another with withType." : "";
    }

    @Override
    protected void rewind() {
        release();
        rowsRead = 0;
    }

    @Override
    protected void release() {
        Stream<? extends R> open = stream;
        stream = null;
        if (open != null) {
            open.close();
        }
    }
}
