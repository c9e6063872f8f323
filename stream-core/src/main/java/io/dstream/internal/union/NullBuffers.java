package io.dstream.internal.union;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Hands out columns of nulls. They never change, so one buffer of a type serves all. Not for use by two threads. */
public final class NullBuffers {
    private final Map<Type, ColumnBuffer> buffers = new HashMap<>();

    public Column of(Type type, int rows) {
        ColumnBuffer buffer = buffers.computeIfAbsent(type, ColumnBuffer::of);
        while (buffer.size() < rows) {
            buffer.appendNull();
        }
        return buffer.column().slice(0, rows);
    }

    /** Returns rows of an unsegmented schema in which some columns are null, and the others absent. */
    public Chunk of(Schema schema, BitSet present, int rows) {
        Column[] columns = new Column[schema.size()];
        present.stream()
                .forEach(position ->
                        columns[position] = of(schema.field(position).type(), rows));
        return Chunk.of(schema, rows, columns, null);
    }
}
