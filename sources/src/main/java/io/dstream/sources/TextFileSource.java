package io.dstream.sources;

import io.dstream.Source;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.TextOptions;

/**
 * Text that is read as one table, with the options that CSV, JSON Lines and lines all have. It is immutable.
 *
 * @param <S> the reader itself
 */
public abstract class TextFileSource<S extends TextFileSource<S>> implements Source, AutoCloseable {
    private final TextOptions<?> options;

    /** All the options of one reader. Only the readers of dstream can make them. */
    public interface Options {}

    /** Takes the options of the reader. */
    protected TextFileSource(Options options) {
        this.options = (TextOptions<?>) options;
    }

    /** Returns a reader of this format with a changed copy of its options. */
    protected abstract S copy(Options changed);

    /** Decompresses the input, whatever its name says. */
    public final S compression(Compression format) {
        return copy(options.with(changed -> changed.decompress(format)));
    }

    /** Adds a column with the name of each row's file, after those of the text. */
    public final S sourceColumn(String name) {
        return copy(options.with(changed -> changed.sourceColumn = name));
    }

    /** Sets the rows in each chunk that user code sees on an unsegmented stream. */
    public final S chunkSize(int rows) {
        return copy(options.with(changed -> changed.chunkSize = ChunkBatcher.requireChunkSize(rows)));
    }

    @Override
    public final int chunkSize() {
        return options.chunkSize;
    }

    /**
     * Frees at once the copy that was kept of a stream or a reader, after which neither this source nor any that differs from it only
     * in options can be read. Your stream stays open. A source of files needs no closing.
     */
    @Override
    public final void close() {
        options.inputs.forEach(input -> input.stored().discard());
    }

    @Override
    public final String inputName() {
        return Messages.list(options.inputs.stream().map(Input::name).toList());
    }

    @Override
    public final String toString() {
        return "read " + inputName();
    }
}
