package io.dstream.sources.lines;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.sources.TextFileSource;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.lines.internal.LinesOptions;
import io.dstream.sources.lines.internal.LinesScan;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Text as a table of one column, {@code line}, which holds each line as it is, without its LF, CR LF or CR. It is immutable, and
 * reads nothing until it is used.
 */
public final class Lines extends TextFileSource<Lines> {
    private final LinesOptions options;

    private Lines(LinesOptions options) {
        super(options);
        this.options = options;
    }

    /** Reads files as one stream, decompressing them if their extensions say so. */
    public static Lines read(Path... files) {
        return read(List.of(files));
    }

    /** Reads files as one stream. */
    public static Lines read(List<Path> files) {
        return new Lines(new LinesOptions(Input.ofAll(files)));
    }

    /** Reads a stream, under a name for messages. It is not closed, and a copy is kept until {@link #close}. */
    public static Lines read(InputStream stream, String name) {
        return new Lines(new LinesOptions(List.of(Input.of(stream, name))));
    }

    /** Names the encoding of files that have no byte order mark. */
    public Lines encoding(Charset charset) {
        return with(copy -> copy.encoding = charset);
    }

    /** Adds a last column with the number of each line in its file, from 1. */
    public Lines lineColumn(String name) {
        return with(copy -> copy.lineColumn = name);
    }

    private Lines with(Consumer<? super LinesOptions> change) {
        return new Lines(options.with(change));
    }

    @Override
    protected Lines copy(Consumer<Options> change) {
        return with(change);
    }

    @Override
    public Schema schema() {
        return options.schema();
    }

    @Override
    public Dstream scan(Request request) {
        return LinesScan.open(options, request.run());
    }
}
