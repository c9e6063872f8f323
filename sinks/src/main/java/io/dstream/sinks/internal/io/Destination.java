package io.dstream.sinks.internal.io;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.batch.OrderedOutput;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.io.MemberCompressor;
import io.dstream.sources.internal.staging.StagedFile;
import io.dstream.spi.Diagnostic;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.BinaryOperator;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where bytes go.
 *
 * @param file the file that is staged, or null for a stream, a pipe or a device
 */
public record Destination(
        String name, @Nullable Path file, @Nullable Compression compression, IOSupplier<Output> opener) {
    /** Returns a file, which is staged unless it is a pipe or a device, and compressed if its extension says so. */
    public static Destination of(Path path) {
        Compression compression = Compression.of(path).orElse(null);
        if (StagedFile.isSpecial(path)) {
            return new Destination(path.toString(), null, compression, () -> {
                OutputStream stream = Files.newOutputStream(path, StandardOpenOption.APPEND);
                return new Output(path.toString(), stream, stream, stream);
            });
        }
        return new Destination(path.toString(), path, compression, () -> Output.of(path, new StagedFile(path)));
    }

    /** Returns a stream, which is flushed but not closed. */
    public static Destination of(OutputStream stream, String name) {
        return new Destination(name, null, null, () -> new Output(name, stream, stream::flush, () -> {}));
    }

    /** Returns the file of a format, such as {@code Parquet}, that cannot go to a pipe or a device. */
    public static Destination ofFile(Path path, String format) {
        return new Destination(path.toString(), path, null, () -> Output.of(path, stage(path, format)));
    }

    /** Starts the draft of a format, such as {@code Parquet}, that cannot go to a pipe or a device. */
    public static StagedFile stage(Path path, String format) {
        try {
            if (StagedFile.isSpecial(path)) {
                throw new IOException("it is a pipe or a device, and " + format + " needs a file");
            }
            return new StagedFile(path);
        } catch (IOException failure) {
            throw ResourceException.unwritable(path, failure);
        }
    }

    /** Tells whether nothing shows until the commit. */
    public boolean isStaged() {
        return file != null;
    }

    /** Returns the file, or throws if this is none. */
    public Path fileToAppendTo() {
        if (file == null) {
            throw new PlanException(
                    Diagnostic.of("Cannot append to ", Messages.aboutFile(name, ": it is not a file.")));
        }
        return file;
    }

    public Output open() {
        try {
            return opener.get();
        } catch (IOException failure) {
            throw ResourceException.unwritable(name, failure);
        }
    }

    /** Returns this place, written through an output that is already open. */
    public Destination through(Output output) {
        return new Destination(name, file, compression, () -> output);
    }

    /** Returns what makes text one member of the compression, in a second buffer, or leaves it as it is. Any thread may call that. */
    public BinaryOperator<TextBuffer> compressor(Run run) {
        if (compression == null) {
            return (text, member) -> text;
        }
        MemberCompressor compressor = new MemberCompressor(compression, MemoryBudget.of(run));
        return (text, member) -> {
            try {
                member.reset();
                compressor.compress(text, member);
                return member;
            } catch (IOException failure) {
                throw ResourceException.unwritable(name, failure);
            }
        };
    }

    /**
     * An open destination, with what to close to complete it and what to close in any case. Its failures name it.
     *
     * @param draft the file under the stream, if that may be written at any position
     */
    public record Output(
            String name, OutputStream stream, @Nullable FileChannel draft, Closeable commit, Closeable release)
            implements AutoCloseable {
        /** Creates an output that can only be written in order. */
        public Output(String name, OutputStream stream, Closeable commit, Closeable release) {
            this(name, stream, null, commit, release);
        }

        /** Returns the output to the draft of a file. */
        public static Output of(Path path, StagedFile file) {
            return new Output(path.toString(), file.stream(), file.channel(), file::commit, file);
        }

        /** Returns this output with a buffer, which is flushed as it is completed. */
        public Output buffered() {
            OutputStream buffer = new BufferedOutputStream(stream, 1 << 16);
            return new Output(
                    name,
                    buffer,
                    () -> {
                        buffer.flush();
                        commit.close();
                    },
                    release);
        }

        /** Returns this output for bytes that take their places in order, and that workers may write. */
        public OrderedOutput ordered() {
            return new OrderedOutput(stream, draft, failure -> ResourceException.unwritable(name, failure));
        }

        /** Has some code write to the stream. */
        public void write(IOConsumer<OutputStream> writing) {
            try {
                writing.accept(stream);
            } catch (IOException failure) {
                throw ResourceException.unwritable(name, failure);
            }
        }

        /** Makes what was written final. */
        public void complete() {
            write(unused -> commit.close());
        }

        /** Discards a draft, unless it was completed. */
        @Override
        public void close() {
            write(unused -> release.close());
        }
    }
}
