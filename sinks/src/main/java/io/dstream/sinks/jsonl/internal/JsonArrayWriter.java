package io.dstream.sinks.jsonl.internal;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;

/** Writes rows as one JSON array, with an object on each line. Workers put a comma before each, so the first is kept from them. */
public final class JsonArrayWriter extends JsonlWriter {
    private final Formatter withoutComma;
    private final TextBuffer firstRow = new TextBuffer();

    public JsonArrayWriter(Schema schema, Destination destination, Run run) {
        super(schema, () -> new JsonRowFormatter(schema, ",\n"), destination, run);
        this.withoutComma = new JsonRowFormatter(schema, "\n");
    }

    @Override
    protected boolean looksAcrossChunks() {
        return true;
    }

    @Override
    public void write(Chunk chunk) {
        if (firstRow.size() > 0) {
            super.write(chunk);
        } else if (chunk.size() > 0) {
            withoutComma.format(chunk.slice(0, 1), firstRow);
            super.write(chunk.slice(1, chunk.size()));
        }
    }

    @Override
    protected void header(TextBuffer text) {
        text.append("[");
        text.writeBytes(firstRow.toByteArray());
    }

    @Override
    protected void footer(TextBuffer text) {
        text.append("\n]\n");
    }
}
