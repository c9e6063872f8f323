package io.dstream.sources.jsonl;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.Opener;
import io.dstream.sources.TextFileSource;
import io.dstream.sources.internal.infer.FindingsCache;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.jsonl.internal.JsonlFindings;
import io.dstream.sources.jsonl.internal.JsonlOptions;
import io.dstream.sources.jsonl.internal.JsonlTypeGuess;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * JSON Lines as a source: an object on each line, and a column for each key. The keys and the types
 * fit all the files, and are remembered until one changes. It is immutable, and reads nothing until it is used.
 */
public final class Jsonl extends TextFileSource<Jsonl> {
    private final JsonlOptions options;
    private final FindingsCache<JsonlFindings> cache;

    private Jsonl(JsonlOptions options) {
        super(options);
        this.options = options;
        this.cache = new FindingsCache<>(options.inputs, (inputs, run) -> JsonlFindings.sample(inputs, options, run));
    }

    /** Reads files as one stream, decompressing them if their extensions say so. */
    public static Jsonl read(Path... files) {
        return read(List.of(files));
    }

    /** Reads files as one stream. */
    public static Jsonl read(List<Path> files) {
        return new Jsonl(new JsonlOptions(Input.ofAll(files)));
    }

    /** Reads a stream, under a name for messages. It is not closed, and a copy is kept until {@link #close}. */
    public static Jsonl read(InputStream stream, String name) {
        return new Jsonl(new JsonlOptions(List.of(Input.of(stream, name))));
    }

    /** Reads characters, under a name for messages. The reader is not closed, and a copy is kept until {@link #close}. */
    public static Jsonl read(Reader reader, String name) {
        return new Jsonl(new JsonlOptions(List.of(Input.of(reader, name))));
    }

    /** Reads from a new stream for each pass, under a name for messages, and closes it. No copy is kept. */
    public static Jsonl read(Opener<? extends InputStream> streams, String name) {
        return new Jsonl(new JsonlOptions(List.of(Input.of(streams, name))));
    }

    /** Reads text. */
    public static Jsonl parse(String text) {
        return new Jsonl(new JsonlOptions(List.of(Input.ofText(text))));
    }

    /** Reads JSON with line breaks anywhere: an array of objects, or one object after another. It still streams. */
    public Jsonl multiline() {
        return with(copy -> copy.isMultiline = true);
    }

    /** Declares the type of a column. A value that does not fit is an error. */
    public Jsonl type(String column, Type type) {
        return with(copy -> copy.declare(column, type));
    }

    /** Reads just the keys that {@link #type} names exactly, in that order, so that nothing is guessed. */
    public Jsonl onlyDeclared() {
        return with(copy -> copy.onlyDeclared = true);
    }

    /** Declares all columns. Any other key is an error, an absent one is null, and every value is checked, even if no step reads it. */
    public Jsonl expect(Schema columns) {
        return with(copy -> copy.expect(columns)).onlyDeclared();
    }

    /** Reads as dates each key whose strings all fit a pattern, such as {@code d/M/yyyy} or {@code %d/%m/%Y}. */
    public Jsonl dateFormat(String pattern) {
        return with(copy -> copy.setDatePattern(pattern, "keys"));
    }

    /** Reads one column by a pattern. A value that does not fit is an error. */
    public Jsonl dateFormat(String column, String pattern) {
        return with(copy -> copy.addDatePattern(column, pattern));
    }

    private Jsonl with(Consumer<? super JsonlOptions> change) {
        return new Jsonl(options.with(change));
    }

    @Override
    protected Jsonl copy(Consumer<Options> change) {
        return with(change);
    }

    @Override
    public Schema schema() {
        return Driver.run(settings(), this::draftSchema);
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).schema;
    }

    @Override
    public long estimatedRows(Run run) {
        return within(run).planned.estimatedRows();
    }

    @Override
    public Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private JsonlTypeGuess within(Run run) {
        return RunContext.of(run).stateOf(this, JsonlTypeGuess.class, () -> new JsonlTypeGuess(cache, run));
    }
}
