package io.dstream.sinks.jsonl.internal;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.convert.JsonValuePrinter;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.io.ByteArrayOutputStream;

/** Writes rows as JSON Lines. A row prints as a record does. */
public final class JsonlWriter extends TextWriter {
    /** Small enough that a batch is still in cache when it is written. */
    private static final int LARGEST_BATCH = 1 << 18;

    public JsonlWriter(Schema schema, Destination destination, Run run) {
        this(schema, Type.recordOf(schema.fields()), destination, run);
    }

    private JsonlWriter(Schema schema, Type rowType, Destination destination, Run run) {
        super(
                schema,
                LARGEST_BATCH / expansion(schema),
                2 * expansion(schema),
                () -> new Lines(rowType),
                destination,
                run);
    }

    /** Every row repeats the names, which may far outweigh its values. */
    private static int expansion(Schema schema) {
        long nameLength = schema.names().stream().mapToLong(String::length).sum() / Math.max(schema.size(), 1);
        return (int) (1 + nameLength / Long.BYTES);
    }

    @Override
    protected void end(boolean hasRows) {
        if (!hasRows) {
            // A compressed file needs at least one member.
            writeText(new ByteArrayOutputStream());
        }
    }

    private static final class Lines implements Formatter {
        /** So many rows are still in cache when their columns are put together. */
        private static final int TILE_ROWS = 512;

        private final JsonValuePrinter printer;

        Lines(Type rowType) {
            this.printer = new JsonValuePrinter(rowType);
        }

        @Override
        public void format(Chunk rows, TextBuffer text) {
            for (int from = 0; from < rows.size(); from += TILE_ROWS) {
                StringColumn lines = printer.printLines(rows.slice(from, Math.min(from + TILE_ROWS, rows.size())));
                text.write(lines.bytes(), 0, lines.end(lines.size() - 1));
            }
        }
    }
}
