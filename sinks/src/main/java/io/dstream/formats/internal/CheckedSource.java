package io.dstream.formats.internal;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.sources.internal.union.ExpectedColumns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that must have the columns of a schema, apart from any source column. All are read, so that damage to any shows. */
record CheckedSource(
        Source table, Schema expected, @Nullable String sourceColumn) implements Source {
    @Override
    public Schema schema() {
        return checked(table.schema());
    }

    @Override
    public Schema draftSchema(Run run) {
        return checked(table.draftSchema(run));
    }

    private Schema checked(Schema found) {
        List<Field> stored = found.fields().stream()
                .filter(field -> !field.name().equals(sourceColumn))
                .toList();
        ExpectedColumns.require(expected, stored, table.inputName());
        return found;
    }

    @Override
    public Dstream scan(Request request) {
        return table.scan(
                new Request(request.run(), Request.allColumns(draftSchema(request.run())), request.limit(), null));
    }

    @Override
    public long estimatedRows(Run run) {
        return table.estimatedRows(run);
    }

    @Override
    public int chunkSize() {
        return table.chunkSize();
    }

    @Override
    public String inputName() {
        return table.inputName();
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
