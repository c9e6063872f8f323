package io.dstream.sources.saved;

import io.dstream.Source;
import io.dstream.sources.FileSource;
import io.dstream.sources.Opener;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.io.NamedChannel;
import io.dstream.sources.internal.io.SeekableInput;
import io.dstream.sources.saved.internal.SavedFiles;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code .dstream} files that {@code Save} writes, with their types, nulls and segments. It is immutable.
 *
 * <p>The number of rows is known at once, only the columns in use are read, and blocks that a simple filter rules out are
 * skipped. Damage to anything that is read is an error that names the file.
 */
public final class Load extends FileSource<Load> {
    /** What is read in place of files, if anything. */
    private final @Nullable NamedChannel channel;

    private Load(List<Path> files, @Nullable NamedChannel channel) {
        super(files);
        this.channel = channel;
    }

    /** Reads files as one stream, matching their columns by name. No segment spans two files. */
    public static Load from(Path... files) {
        return from(List.of(files));
    }

    /** Reads files as one stream, matching their columns by name. No segment spans two files. */
    public static Load from(List<Path> files) {
        return new Load(FileLists.atLeastOne(files), null);
    }

    /**
     * Reads all of a channel, under a name for messages. It must stay open and unchanged while this source is in use, and is not
     * closed, not even by an interrupt. Its position may be moved.
     */
    public static Load from(SeekableByteChannel channel, String name) {
        return new Load(List.of(), NamedChannel.of(channel, name));
    }

    /** Reads from a new channel for each scan, under a name for messages, and closes it. */
    public static Load from(Opener<? extends SeekableByteChannel> channels, String name) {
        return new Load(List.of(), NamedChannel.of(channels, name));
    }

    @Override
    protected Source survey(List<Path> files, @Nullable String sourceColumn) {
        return new SavedFiles(
                channel == null ? SeekableInput.ofAll(files, "the dstream format") : channel.inputs(), sourceColumn);
    }

    @Override
    public String inputName() {
        return channel == null ? super.inputName() : channel.inputName();
    }
}
