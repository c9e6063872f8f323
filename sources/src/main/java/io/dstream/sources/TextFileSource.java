package io.dstream.sources;

import io.dstream.Source;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.text.Messages;
import java.util.List;
import java.util.function.Consumer;

/**
 * Text that is read as one table, with the options that CSV, JSON Lines and lines all have. It is immutable.
 *
 * @param <S> the reader itself
 */
public abstract class TextFileSource<S extends TextFileSource<S>> implements Source, AutoCloseable {
    private final Options options;

    /** The options that all these readers have. Only a fresh copy is ever changed. */
    public interface Options {
        /** Sets the compression of every input. */
        void decompress(Compression format);

        /** Names the column for the name of each row's file. */
        void setSourceColumn(String name);

        /** Sets the rows in each chunk. */
        void setChunkSize(int rows);

        /** Returns the rows in each chunk. */
        int chunkSize();

        /** Returns the names of the inputs. */
        List<String> inputNames();

        /** Frees the copies that were kept of streams and readers. */
        void discardCopies();
    }

    /** Takes the options of the reader. */
    protected TextFileSource(Options options) {
        this.options = options;
    }

    /** Returns a reader of this format with a changed copy of its options. */
    protected abstract S copy(Consumer<Options> change);

    /** Decompresses the input, whatever its name says. */
    public final S compression(Compression format) {
        return copy(changed -> changed.decompress(format));
    }

    /** Adds a column with the name of each row's file, after those of the text. */
    public final S sourceColumn(String name) {
        return copy(changed -> changed.setSourceColumn(name));
    }

    /** Sets the rows in each chunk that user code sees on an unsegmented stream. */
    public final S chunkSize(int rows) {
        return copy(changed -> changed.setChunkSize(ChunkSizes.requirePositive(rows)));
    }

    @Override
    public final int chunkSize() {
        return options.chunkSize();
    }

    /**
     * Frees at once the copy that was kept of a stream or a reader, after which neither this source nor any that differs from it only
     * in options can be read. Your stream stays open. A source of files needs no closing.
     */
    @Override
    public final void close() {
        options.discardCopies();
    }

    @Override
    public final String inputName() {
        return Messages.list(options.inputNames());
    }

    @Override
    public final String toString() {
        return "read " + inputName();
    }
}
