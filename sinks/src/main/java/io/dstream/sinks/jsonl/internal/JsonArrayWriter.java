package io.dstream.sinks.jsonl.internal;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;
import java.nio.charset.StandardCharsets;

/** Writes rows as one JSON array, with an object on each line. Workers put a comma before each, so the first is kept from them. */
public final class JsonArrayWriter extends JsonlWriter {
    private final Formatter firstRow;
    private final TextBuffer start = text("[");
    private boolean hasFirstRow;

    public JsonArrayWriter(Schema schema, Destination destination, Run run) {
        super(schema, () -> new JsonRowFormatter(schema, ",\n"), destination, run);
        this.firstRow = new JsonRowFormatter(schema, "\n");
    }

    private static TextBuffer text(String content) {
        TextBuffer text = new TextBuffer();
        text.writeBytes(content.getBytes(StandardCharsets.UTF_8));
        return text;
    }

    @Override
    protected boolean looksAcrossChunks() {
        return true;
    }

    @Override
    public void write(Chunk chunk) {
        if (hasFirstRow) {
            super.write(chunk);
        } else if (chunk.size() > 0) {
            hasFirstRow = true;
            firstRow.format(chunk.slice(0, 1), start);
            super.write(chunk.slice(1, chunk.size()));
        }
    }

    @Override
    protected void begin() {
        writeText(start);
    }

    @Override
    protected void end(boolean hasLaterRows) {
        if (!hasLaterRows) {
            begin();
        }
        writeText(text("\n]\n"));
    }
}
