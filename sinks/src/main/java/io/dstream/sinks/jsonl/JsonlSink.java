package io.dstream.sinks.jsonl;

import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.jsonl.internal.JsonArrayWriter;
import io.dstream.sinks.jsonl.internal.JsonlAppend;
import io.dstream.sinks.jsonl.internal.JsonlWriter;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Writes each row as a JSON object on a line of its own, with every key. What JSON has no literal for (a time, a binary
 * value, NaN, an infinity) is a string of its usual text.
 */
public final class JsonlSink implements Sink {
    private final Destination destination;
    private final boolean isArray;

    private JsonlSink(Destination destination, boolean isArray) {
        this.destination = destination;
        this.isArray = isArray;
    }

    /** Writes a file that appears only when it is complete, and may be an input of the same run. Its extension may compress it. */
    public static JsonlSink to(Path file) {
        return new JsonlSink(Destination.of(file), false);
    }

    /** Writes to a stream, under a name for messages. The stream is flushed but not closed. */
    public static JsonlSink to(OutputStream stream, String name) {
        return new JsonlSink(Destination.of(stream, name), false);
    }

    /** Writes the objects as one JSON array, to which no rows can be appended. */
    public JsonlSink asArray() {
        return new JsonlSink(destination, true);
    }

    /** Returns a sink that adds rows to the file, or starts it. A failure leaves the file as it was. */
    public Sink append() {
        if (isArray) {
            throw new PlanException("Rows cannot be appended to a JSON array. Write JSON Lines instead.");
        }
        return new JsonlAppend(destination.fileToAppendTo());
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return isArray ? new JsonArrayWriter(schema, destination, run) : new JsonlWriter(schema, destination, run);
    }

    @Override
    public boolean canStartOver() {
        return destination.isStaged();
    }

    @Override
    public boolean confirmsGuesses() {
        return true;
    }
}
