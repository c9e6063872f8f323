package io.dstream.sources.parquet;

import io.dstream.Source;
import io.dstream.sources.FileSource;
import io.dstream.sources.Opener;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.io.NamedChannel;
import io.dstream.sources.internal.io.SeekableInput;
import io.dstream.sources.parquet.internal.scan.ParquetFiles;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads Parquet files. It is immutable.
 *
 * <p>The number of rows is known at once, only the columns in use are read, and row groups that a simple filter rules out
 * are skipped. Memory does not depend on the size of a row group.
 */
public final class Parquet extends FileSource<Parquet> {
    /** What is read in place of files, if anything. */
    private final @Nullable NamedChannel channel;

    private Parquet(List<Path> files, @Nullable NamedChannel channel) {
        super(files);
        this.channel = channel;
    }

    /** Reads files as one stream. Columns match by name, types widen, and a column that a file lacks is null there. */
    public static Parquet read(Path... files) {
        return read(List.of(files));
    }

    /** Reads files as one stream. Columns match by name, types widen, and a column that a file lacks is null there. */
    public static Parquet read(List<Path> files) {
        return new Parquet(FileLists.atLeastOne(files), null);
    }

    /**
     * Reads all of a channel, under a name for messages. It must stay open and unchanged while this source is in use, and is not
     * closed, not even by an interrupt. Its position may be moved.
     */
    public static Parquet read(SeekableByteChannel channel, String name) {
        return new Parquet(List.of(), NamedChannel.of(channel, name));
    }

    /** Reads from a new channel for each scan, under a name for messages, and closes it. */
    public static Parquet read(Opener<? extends SeekableByteChannel> channels, String name) {
        return new Parquet(List.of(), NamedChannel.of(channels, name));
    }

    @Override
    protected Source survey(List<Path> files, @Nullable String sourceColumn) {
        return ParquetFiles.survey(
                channel == null ? SeekableInput.ofAll(files, "Parquet") : channel.inputs(), sourceColumn);
    }

    @Override
    public String inputName() {
        return channel == null ? super.inputName() : channel.inputName();
    }
}
