package io.dstream.sources.jsonl;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.jsonl.internal.JsonlKnowledge;
import io.dstream.sources.jsonl.internal.JsonlOptions;
import io.dstream.sources.jsonl.internal.JsonlRun;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * JSON Lines as a source: an object on each line, and a column for each key. A first pass finds the keys and the types
 * that fit all the files, and is remembered until one changes. It is immutable, and reads nothing until it is used.
 */
public final class Jsonl implements Source {
    private final JsonlOptions options;
    private final JsonlKnowledge knowledge;

    private Jsonl(JsonlOptions options) {
        this.options = options;
        this.knowledge = new JsonlKnowledge(options);
    }

    /** Reads files as one stream, decompressing them if their extensions say so. */
    public static Jsonl read(Path... files) {
        return read(List.of(files));
    }

    /** Reads files as one stream. */
    public static Jsonl read(List<Path> files) {
        return of(Input.ofAll(files));
    }

    /** Reads a stream, under a name for messages. It is kept in a temporary file if need be, and is not closed. */
    public static Jsonl read(InputStream stream, String name) {
        return read(Input.of(stream, name));
    }

    /** Reads any input. */
    public static Jsonl read(Input input) {
        return of(List.of(input));
    }

    /** Reads text. */
    public static Jsonl parse(String text) {
        return read(Input.of(text.getBytes(StandardCharsets.UTF_8), "text"));
    }

    private static Jsonl of(List<Input> inputs) {
        return new Jsonl(new JsonlOptions(inputs));
    }

    /** Decompresses the input, whatever its name says. */
    public Jsonl compression(Compression format) {
        return new Jsonl(options.withInputs(options.inputs().stream()
                .map(input -> input.compressedBy(format))
                .toList()));
    }

    /** Declares the type of a column. A value that does not fit is an error. */
    public Jsonl type(String column, Type type) {
        return new Jsonl(options.withTypes(plus(options.types(), column, type), options.onlyDeclared()));
    }

    /** Reads just the keys that {@link #type} names exactly, in that order, which takes no first pass. */
    public Jsonl onlyDeclared() {
        return new Jsonl(options.withTypes(options.types(), true));
    }

    /** Reads as dates each key whose strings all fit a pattern, such as {@code d/M/yyyy} or {@code %d/%m/%Y}. */
    public Jsonl dateFormat(String pattern) {
        if (options.datePattern() != null) {
            throw new PlanException("Only one date format can be for all keys. Give each its column.");
        }
        return new Jsonl(options.withPatterns(new DatePattern(pattern), options.datePatterns()));
    }

    /** Reads one column by a pattern. A value that does not fit is an error. */
    public Jsonl dateFormat(String column, String pattern) {
        return new Jsonl(options.withPatterns(
                options.datePattern(), plus(options.datePatterns(), column, new DatePattern(pattern))));
    }

    /** Adds a last column with the name of each row's file. */
    public Jsonl sourceColumn(String name) {
        return new Jsonl(options.withOutput(name, chunkSize()));
    }

    /** Sets the rows in each chunk that user code sees. */
    public Jsonl chunkSize(int rows) {
        return new Jsonl(options.withOutput(options.sourceColumn(), ChunkBatcher.requireChunkSize(rows)));
    }

    private static <V> Map<String, V> plus(Map<String, V> byColumn, String column, V value) {
        Map<String, V> more = new LinkedHashMap<>(byColumn);
        more.put(column, value);
        return more;
    }

    @Override
    public int chunkSize() {
        return options.chunkSize();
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
    public boolean runsRowWork() {
        return true;
    }

    @Override
    public Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private JsonlRun within(Run run) {
        return RunContext.of(run).stateOf(this, JsonlRun.class, () -> new JsonlRun(knowledge, run));
    }

    @Override
    public String toString() {
        return "read "
                + Messages.list(options.inputs().stream().map(Input::name).toList());
    }
}
