package io.dstream.testing.internal;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Notation;
import io.dstream.spi.TextSource;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A source that is another in all but this: each of its scans is wrapped. */
public record WrappedScans(Source source, UnaryOperator<Dstream> wrap) implements TextSource {
    @Override
    public long estimatedRows(Run run) {
        return source.estimatedRows(run);
    }

    @Override
    public Dstream scan(Request request) {
        return wrap.apply(source.scan(request));
    }

    @Override
    public TextSource keepingSpacesIn(Set<String> columns) {
        return source instanceof TextSource text ? new WrappedScans(text.keepingSpacesIn(columns), wrap) : this;
    }

    @Override
    public TextSource asText(String column) {
        return source instanceof TextSource text ? new WrappedScans(text.asText(column), wrap) : this;
    }

    @Override
    public @Nullable Notation notation(String column, Run run) {
        return source instanceof TextSource text ? text.notation(column, run) : null;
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
    public String inputName() {
        return source.inputName();
    }

    @Override
    public String toString() {
        return Messages.describe(source);
    }
}
