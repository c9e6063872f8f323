package io.dstream.sinks.jsonl.internal;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.sinks.internal.append.TextAppend;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.Compression;
import io.dstream.sources.jsonl.Jsonl;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Adds rows to a file of JSON Lines. Each line names its own columns, so they need no matching. */
public final class JsonlAppend extends TextAppend {
    public JsonlAppend(Path path) {
        super(path);
    }

    @Override
    protected Source read(Path file, @Nullable Compression compression) {
        return compression == null ? Jsonl.read(file) : Jsonl.read(file).compression(compression);
    }

    @Override
    protected Writer start(Schema schema, Destination destination, Run run) {
        return new JsonlWriter(schema, destination, run);
    }
}
