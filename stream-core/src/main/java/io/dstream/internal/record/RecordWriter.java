package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes records apart into reused columns. It calls the accessors only of those that are wanted. For one thread at a time. */
public final class RecordWriter<R extends Record> {
    private final RecordMapping<R> shape;
    private final Schema schema;
    private final int[] positions;
    private final ColumnBuffer[] buffers;
    private final Function<Type, String> advice;

    /**
     * Creates an empty writer.
     *
     * @param schema a column for each component
     * @param advice gives the words that follow those on a value which does not fit a type
     */
    public RecordWriter(RecordMapping<R> shape, Schema schema, BitSet wanted, Function<Type, String> advice) {
        this.shape = shape;
        this.schema = schema;
        this.advice = advice;
        this.positions = wanted.stream().toArray();
        this.buffers = wanted.stream()
                .mapToObj(position -> ColumnBuffer.of(schema.field(position).type()))
                .toArray(ColumnBuffer[]::new);
    }

    /** Appends a record, and returns about how many bytes it takes. A failure names the given row, and may leave a part of it. */
    public long append(@Nullable R record, long row) {
        if (record == null) {
            throw new RowException(row, "records of " + shape.name(), "the record itself is null.");
        }
        long bytes = 0;
        for (int index = 0; index < positions.length; index++) {
            Object value = shape.get(record, positions[index]);
            try {
                buffers[index].appendObject(value);
            } catch (DataException misfit) {
                throw explain(misfit, schema.field(positions[index]), row);
            }
            bytes += BoxedValues.byteSize(value, buffers[index].type());
        }
        return bytes;
    }

    private RowException explain(DataException misfit, Field field, long row) {
        return new RowException(
                row,
                Diagnostic.of("column " + Messages.quote(field.name()) + ": ", misfit, advice.apply(field.type()))
                        .inColumn(field.name()));
    }

    /** Puts views of the first rows of the wanted columns into an array, in which the components start at an offset. */
    public void show(int rows, Column[] columns, int offset) {
        for (int index = 0; index < positions.length; index++) {
            columns[offset + positions[index]] = buffers[index].column().slice(0, rows);
        }
    }

    public void clear() {
        for (ColumnBuffer buffer : buffers) {
            buffer.clear();
        }
    }
}
