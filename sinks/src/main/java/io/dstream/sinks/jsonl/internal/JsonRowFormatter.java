package io.dstream.sinks.jsonl.internal;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.convert.JsonValuePrinter;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.nio.charset.StandardCharsets;

/** Turns rows into JSON objects. A row prints as a record does. */
final class JsonRowFormatter implements TextWriter.Formatter {
    /** So many rows are still in cache when their columns are put together. */
    private static final int TILE_ROWS = 512;

    private final JsonValuePrinter printer;
    private final byte[] beforeRow;

    /** Takes what comes before each row. If that is nothing, a line feed follows each. */
    JsonRowFormatter(Schema schema, String beforeRow) {
        this.printer = new JsonValuePrinter(Type.recordOf(schema.fields()));
        this.beforeRow = beforeRow.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public void format(Chunk rows, TextBuffer text) {
        for (int from = 0; from < rows.size(); from += TILE_ROWS) {
            StringColumn lines = printer.printLines(rows.slice(from, Math.min(from + TILE_ROWS, rows.size())));
            if (beforeRow.length == 0) {
                text.write(lines.bytes(), 0, lines.end(lines.size() - 1));
                continue;
            }
            for (int row = 0; row < lines.size(); row++) {
                text.writeBytes(beforeRow);
                text.write(lines.bytes(), lines.start(row), lines.end(row) - lines.start(row) - 1);
            }
        }
    }
}
