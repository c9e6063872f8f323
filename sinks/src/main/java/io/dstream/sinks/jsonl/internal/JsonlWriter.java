package io.dstream.sinks.jsonl.internal;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextWriter;
import java.util.function.Supplier;

/** Writes rows as JSON Lines. */
public class JsonlWriter extends TextWriter {
    /** Small enough that a batch is still in cache when it is written. */
    private static final int LARGEST_BATCH = 1 << 18;

    public JsonlWriter(Schema schema, Destination destination, Run run) {
        this(schema, () -> new JsonRowFormatter(schema, ""), destination, run);
    }

    JsonlWriter(Schema schema, Supplier<Formatter> newFormatter, Destination destination, Run run) {
        super(schema, LARGEST_BATCH / expansion(schema), 2 * expansion(schema), newFormatter, destination, run);
    }

    /** Every row repeats the names, which may far outweigh its values. */
    private static int expansion(Schema schema) {
        long nameLength = schema.names().stream().mapToLong(String::length).sum() / Math.max(schema.size(), 1);
        return (int) (1 + nameLength / Long.BYTES);
    }
}
