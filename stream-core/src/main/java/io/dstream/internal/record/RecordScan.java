package io.dstream.internal.record;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.RecordSource;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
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
    private final int[] positions;
    private final ColumnBuffer[] buffers;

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
        this.positions = request.columns().stream().toArray();
        this.buffers = request.columns().stream()
                .mapToObj(position -> ColumnBuffer.of(schema.field(position).type()))
                .toArray(ColumnBuffer[]::new);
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
        for (ColumnBuffer buffer : buffers) {
            buffer.clear();
        }
        long mostBytes = MemoryBudget.of(request.run()).slot();
        long bytes = 0;
        int size = 0;
        do {
            bytes += append(records.next());
            size++;
            rowsRead++;
        } while (size < chunkSize && bytes < mostBytes && rowsRead != request.limit() && records.hasNext());
        Column[] columns = new Column[schema().size()];
        for (int index = 0; index < positions.length; index++) {
            columns[positions[index]] = buffers[index].column();
        }
        return Chunk.of(schema(), size, columns, null);
    }

    /** Appends a row, and returns about how many bytes it takes. */
    private long append(@Nullable R record) {
        if (record == null) {
            throw new RowException(rowsRead, "records of " + shape.name(), "the record itself is null.");
        }
        long bytes = 0;
        for (int index = 0; index < positions.length; index++) {
            Object value = shape.get(record, positions[index]);
            try {
                buffers[index].appendObject(value);
            } catch (DataException misfit) {
                throw explain(misfit, schema().field(positions[index]));
            }
            bytes += BoxedValues.byteSize(value, buffers[index].type());
        }
        return bytes;
    }

    private RowException explain(DataException misfit, Field field) {
        Type type = field.type();
        String advice = DigitEvidence.matters(type) ? " Declare another with withType." : "";
        if (type.hasUnit()) {
            advice = type.unit() == TickUnit.MICROS
                    ? " For more digits, use inNanoseconds."
                    : " Nanoseconds reach from 1677 to 2262. Beyond that, truncate the values to microseconds.";
        }
        return new RowException(
                rowsRead,
                Diagnostic.of("column " + Messages.quote(field.name()) + ": ", misfit, advice)
                        .inColumn(field.name()));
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
