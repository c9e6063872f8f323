package io.dstream.sources.arrow.internal.ipc;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.codec.RandomBytes;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.scan.ArrowInput;
import io.dstream.sources.internal.codec.BulkInputStream;
import io.dstream.sources.internal.codec.ByteSource;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Bytes in either IPC format, told apart by how they start. */
public record IpcInput(Input input, @Nullable Path path) implements ArrowInput {
    /** After these, a file holds a stream, and then an index of it. */
    private static final String FILE_MAGIC = "ARROW1\0\0";

    private static final String MESSAGE_MARK = "\u00ff\u00ff\u00ff\u00ff";

    @Override
    public String name() {
        return input.name();
    }

    @Override
    public Object version() {
        return InputSnapshot.asTheyAre(List.of(input)).versions();
    }

    @Override
    public boolean reusesMemory() {
        return false;
    }

    @Override
    public RecordBatches open(Run run) {
        try {
            boolean isFileFormat = inspectStart(run);
            if (path != null
                    && ShieldedFiles.isRegularFile(path)
                    && Compression.of(path).isEmpty()) {
                long size = ShieldedFiles.size(path);
                RandomBytes bytes = RandomBytes.open(path);
                ByteSource file = (position, into, start, length) -> read(bytes, position, into, start, length);
                return batches(
                        bytes,
                        run,
                        () -> isFileFormat ? new IpcMessages.Indexed(file, size) : new IpcMessages.Seeking(file, size));
            }
            InputStream stream = new BufferedInputStream(withOwnFailures(input.open(run)));
            return batches(stream, run, () -> {
                stream.skipNBytes(isFileFormat ? FILE_MAGIC.length() : 0);
                return new IpcMessages.Piped(stream, isFileFormat);
            });
        } catch (IOException failure) {
            throw InputSnapshot.unreadable(input, failure);
        }
    }

    private RecordBatches batches(Closeable opened, Run run, IOSupplier<IpcMessages> messages) throws IOException {
        try {
            boolean isRemote = !input.canSeek();
            return RecordBatches.guarded(name(), () -> new IpcBatches(name(), messages.get(), opened, isRemote, run));
        } catch (DstreamException failure) {
            opened.close();
            throw failure;
        }
    }

    /** Whatever else is thrown while messages are read is taken for damage, which a failure of the network is not. */
    private InputStream withOwnFailures(InputStream stream) {
        return new BulkInputStream() {
            @Override
            protected int readSome(byte[] bytes, int start, int length) {
                try {
                    return stream.read(bytes, start, length);
                } catch (IOException failure) {
                    throw InputSnapshot.unreadable(input, failure);
                } catch (DstreamException ours) {
                    throw ours;
                } catch (RuntimeException ofClient) {
                    throw InputSnapshot.unreadable(input, new IOException(ofClient));
                }
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }

    private void read(RandomBytes bytes, long position, byte[] into, int start, int length) {
        try {
            bytes.read(position, into, start, length);
        } catch (EOFException shorter) {
            throw ResourceException.changed(name());
        } catch (IOException failure) {
            throw InputSnapshot.unreadable(input, failure);
        }
    }

    /** Tells whether this is the file format, and throws if it is neither. */
    private boolean inspectStart(Run run) throws IOException {
        try (InputStream in = new BufferedInputStream(input.open(run))) {
            boolean isFileFormat = startsWith(in, FILE_MAGIC);
            if (!isFileFormat && !startsWith(in, MESSAGE_MARK)) {
                throw new DataException(Messages.aboutFile(
                        name(),
                        (startsWith(in, "FEA1")
                                ? " is in version 1 of Feather, which is not supported. Write it again as version 2."
                                : " does not start like an Arrow file or stream. Check its format.")));
            }
            return isFileFormat;
        }
    }

    private static boolean startsWith(InputStream in, String mark) throws IOException {
        in.mark(mark.length());
        String start = new String(in.readNBytes(mark.length()), StandardCharsets.ISO_8859_1);
        in.reset();
        return start.equals(mark);
    }
}
