package io.dstream.sources.internal.io;

import io.dstream.internal.codec.RandomBytes;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Opener;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;

/** What a user gave in place of files, to a format that is read by position. */
public record NamedChannel(IOSupplier<RandomBytes> opener, String name) {
    /** Takes a channel that is never closed. */
    public static NamedChannel of(SeekableByteChannel channel, String name) {
        return new NamedChannel(() -> new BorrowedChannel(channel), name);
    }

    /** Takes channels that are closed after use. */
    public static NamedChannel of(Opener<? extends SeekableByteChannel> channels, String name) {
        return new NamedChannel(
                () -> RandomBytes.of(Objects.requireNonNull(channels.open(), "The opener gave no channel.")), name);
    }

    /** Takes note of its bytes as they are now. */
    public List<SeekableInput> inputs() {
        return List.of(SeekableChannels.of(opener, name));
    }

    /** Returns what messages call the input. */
    public String inputName() {
        return Messages.visible(name);
    }
}
