package io.dstream.testing;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import java.util.function.UnaryOperator;

/** A source that is another in all but this: each of its scans is wrapped. */
record WrappedScans(Source source, UnaryOperator<Dstream> wrap) implements Source {
    @Override
    public Dstream scan(Request request) {
        return wrap.apply(source.scan(request));
    }

    @Override
    public Schema schema() {
        return source.schema();
    }

    @Override
    public Schema draftSchema(Run run) {
        return source.draftSchema(run);
    }

    @Override
    public boolean runsRowWork() {
        return source.runsRowWork();
    }

    @Override
    public int chunkSize() {
        return source.chunkSize();
    }

    @Override
    public Settings settings() {
        return source.settings();
    }

    @Override
    public String toString() {
        return source.toString();
    }
}
