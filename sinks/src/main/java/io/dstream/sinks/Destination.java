package io.dstream.sinks;

import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.sources.Compression;
import io.dstream.sources.StagedFile;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Where bytes go.
 *
 * @param isStaged whether nothing shows until the commit
 */
public record Destination(
        String name, boolean isStaged, @Nullable Compression compression, Opener opener) {
    /** Returns a file, which is staged unless it is a pipe or a device, and compressed if its extension says so. */
    public static Destination of(Path path) {
        Compression compression = Compression.of(path).orElse(null);
        if (StagedFile.isSpecial(path)) {
            return new Destination(path.toString(), false, compression, () -> {
                OutputStream stream = Files.newOutputStream(path, StandardOpenOption.APPEND);
                return new Output(stream, stream, stream);
            });
        }
        return new Destination(path.toString(), true, compression, () -> {
            StagedFile file = new StagedFile(path);
            return new Output(file.stream(), file::commit, file);
        });
    }

    /** Returns a stream, which is flushed but not closed. */
    public static Destination of(OutputStream stream, String name) {
        return new Destination(name, false, null, () -> new Output(stream, stream::flush, () -> {}));
    }

    /** Starts the output. */
    public Output open() {
        try {
            return opener.open();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    /** Returns text as one member of the compression, or as it is if there is none. Any thread may call it. */
    public ByteArrayOutputStream compressed(ByteArrayOutputStream text) {
        if (compression == null) {
            return text;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream(text.size() / 2);
        try (OutputStream member = compression.compress(packed)) {
            text.writeTo(member);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
        return packed;
    }

    /** Returns the failure to write here. */
    public ResourceException unwritable(IOException cause) {
        return new ResourceException("write " + Messages.visible(name), cause);
    }

    /** Closes a part of an {@link Output}. */
    public void close(Closeable part) {
        try {
            part.close();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    /** Opens the bytes of a destination. */
    public interface Opener {
        /** Starts the output. */
        Output open() throws IOException;
    }

    /** An open destination, with what to close to complete it and what to close in any case. */
    public record Output(OutputStream stream, Closeable commit, Closeable release) {}
}
