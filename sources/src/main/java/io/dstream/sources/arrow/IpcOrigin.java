package io.dstream.sources.arrow;

import io.dstream.DataException;
import io.dstream.Messages;
import io.dstream.Run;
import io.dstream.sources.Compression;
import io.dstream.sources.Input;
import io.dstream.sources.Inputs;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageMetadataResult;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Bytes in either IPC format, told apart by how they start. */
record IpcOrigin(Input input, @Nullable Path path) implements Origin {
    /** After these, a file holds a stream, and then an index of it. */
    private static final String FILE_MAGIC = "ARROW1\0\0";

    private static final String MESSAGE_MARK = "\u00ff\u00ff\u00ff\u00ff";

    @Override
    public String name() {
        return input.name();
    }

    @Override
    public Object version() {
        return Inputs.asTheyAre(List.of(input)).versions();
    }

    @Override
    public Batches open(Run run) {
        try {
            boolean isFileFormat = inspectStart(run);
            if (isFileFormat
                    && path != null
                    && Files.isRegularFile(path)
                    && Compression.of(path).isEmpty()) {
                FileChannel file = FileChannel.open(path);
                OwnedAllocator memory = new OwnedAllocator();
                return new Batches(name(), IpcReaders.ofFile(file, memory), () -> IOUtils.close(memory::close, file));
            }
            InputStream stream = new BufferedInputStream(input.open(run));
            stream.skipNBytes(isFileFormat ? FILE_MAGIC.length() : 0);
            OwnedAllocator memory = new OwnedAllocator();
            return new Batches(name(), IpcReaders.ofStream(stream, memory), () -> IOUtils.close(memory::close, stream));
        } catch (IOException failure) {
            throw Inputs.unreadable(input, failure);
        }
    }

    /** Tells whether this is the file format, and throws if it is something that Arrow would misread. */
    private boolean inspectStart(Run run) throws IOException {
        try (InputStream in = new BufferedInputStream(input.open(run))) {
            boolean isFileFormat = startsWith(in, FILE_MAGIC);
            in.skipNBytes(isFileFormat ? FILE_MAGIC.length() : 0);
            if (startsWith(in, MESSAGE_MARK)) {
                if (Batches.guarded(name(), () -> isBigEndian(in))) {
                    throw new DataException(Messages.visible(name())
                            + " is big-endian, which is not supported. Write it again on a little-endian machine.");
                }
            } else if (!isFileFormat) {
                throw new DataException(Messages.visible(name())
                        + (startsWith(in, "FEA1")
                                ? " is in version 1 of Feather, which is not supported. Write it again as version 2."
                                : " does not start like an Arrow file or stream. Check its format."));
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

    private static boolean isBigEndian(InputStream in) throws IOException {
        MessageMetadataResult first = MessageSerializer.readMessage(new ReadChannel(Channels.newChannel(in)));
        org.apache.arrow.flatbuf.Schema schema = new org.apache.arrow.flatbuf.Schema();
        return first != null
                && first.headerType() == MessageHeader.Schema
                && first.getMessage().header(schema) != null
                && schema.endianness() == Endianness.Big;
    }
}
