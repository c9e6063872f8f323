package io.dstream.sinks.append;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Lays out new rows in the columns of the table that they are added to. A column that they lack is null. */
public final class ColumnsByName {
    private final Schema schema;
    private final int[] sources;
    private final ColumnBuffer[] nulls;

    private ColumnsByName(Schema schema, int[] sources) {
        this.schema = schema;
        this.sources = sources;
        this.nulls = schema.fields().stream()
                .map(field -> ColumnBuffer.of(field.type()))
                .toArray(ColumnBuffer[]::new);
    }

    /** Keeps the types of the new rows, and refuses a column that the old ones lack. */
    public static ColumnsByName inOrderOf(Schema old, Schema added, Path table, Run run) {
        int[] sources = new int[old.size()];
        Arrays.fill(sources, -1);
        List<Field> fields = new ArrayList<>(old.fields());
        for (int position = 0; position < added.size(); position++) {
            Field field = added.field(position);
            int place = old.find(field.name());
            if (place < 0 || sources[place] >= 0) {
                throw new PlanException("Cannot append to " + Messages.visible(table.toString()) + ". "
                        + Messages.unknown("column", field.name(), old.names()));
            }
            sources[place] = position;
            fields.set(place, field.renamed(old.field(place).name()));
        }
        List<String> lacking = IntStream.range(0, sources.length)
                .filter(place -> sources[place] < 0)
                .mapToObj(place -> old.field(place).name())
                .toList();
        if (!lacking.isEmpty()) {
            run.notice("The rows added to " + Messages.visible(table.toString()) + " are null in what they lack: "
                    + Messages.list(lacking) + ".");
        }
        return new ColumnsByName(Schema.of(fields), sources);
    }

    /** Returns the columns of the rows as they are laid out. */
    public Schema schema() {
        return schema;
    }

    /** Returns a writer that lays out each chunk for another. */
    public Sink.Writer before(Sink.Writer writer) {
        return new Sink.Writer() {
            @Override
            public void write(Chunk chunk) {
                writer.write(layOut(chunk));
            }

            @Override
            public void commit() {
                writer.commit();
            }

            @Override
            public void close() {
                writer.close();
            }
        };
    }

    private Chunk layOut(Chunk chunk) {
        Column[] columns = new Column[sources.length];
        for (int place = 0; place < sources.length; place++) {
            while (sources[place] < 0 && nulls[place].size() < chunk.size()) {
                nulls[place].appendNull();
            }
            columns[place] =
                    sources[place] < 0 ? nulls[place].column().slice(0, chunk.size()) : chunk.column(sources[place]);
        }
        return Chunk.of(schema, columns);
    }
}
