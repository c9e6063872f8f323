package io.dstream.sources.arrow.internal.ipc;

import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.internal.codec.ByteSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Schema;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The messages of either IPC format: first the schema, then each dictionary before the batches that use it. */
abstract class IpcMessages {
    private static final int CONTINUATION = -1;

    /** Whether the bytes ended between two messages, without the mark that a writer puts at the end. */
    boolean lacksEndMark;

    Schema schema() throws IOException {
        Message first = next();
        if (first == null || first.headerType() != MessageHeader.Schema) {
            throw new IOException("it does not start with a schema");
        }
        return (Schema) first.header(new Schema());
    }

    /** Returns null at the end. */
    abstract @Nullable Message next() throws IOException;

    /** Returns the body of the latest message, of so many bytes. Call it before asking for the next. */
    abstract ByteRange body(long length, BufferStore store) throws IOException;

    final @Nullable Message read(InputStream in) throws IOException {
        byte[] prefix = in.readNBytes(Integer.BYTES);
        if (prefix.length == 0) {
            lacksEndMark = true;
            return null;
        }
        int length = whole(prefix, Integer.BYTES).getInt();
        if (length == CONTINUATION) {
            length = whole(in.readNBytes(Integer.BYTES), Integer.BYTES).getInt();
        }
        return length == 0 ? null : Message.getRootAsMessage(whole(in.readNBytes(length), length));
    }

    private static ByteBuffer whole(byte[] bytes, int length) throws IOException {
        requireWhole(bytes.length == length);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void requireWhole(boolean isWhole) throws IOException {
        if (!isWhole) {
            throw new EOFException("it ends inside a message");
        }
    }

    private static void requireIndex(boolean isThere) throws IOException {
        if (!isThere) {
            throw new EOFException("it lacks the index at its end");
        }
    }

    /** Either format in a pipe or a compressed file, from which each body is copied. */
    static final class Piped extends IpcMessages {
        private final InputStream in;
        private final boolean isFileFormat;

        Piped(InputStream in, boolean isFileFormat) {
            this.in = in;
            this.isFileFormat = isFileFormat;
        }

        @Override
        @Nullable
        Message next() throws IOException {
            Message message = read(in);
            requireIndex(!(isFileFormat && lacksEndMark));
            return message;
        }

        @Override
        ByteRange body(long length, BufferStore store) throws IOException {
            return new ByteRange(store.keep(in, length).withoutWindow(), 0, length);
        }
    }

    /** The stream format in a file, of which only the buffers in use are read. */
    static class Seeking extends IpcMessages {
        final ByteSource file;
        final long size;
        long position;

        Seeking(ByteSource file, long size) {
            this.file = file;
            this.size = size;
        }

        @Override
        @Nullable
        Message next() throws IOException {
            requireWhole(position >= 0 && position <= size);
            BoundedInputStream in = BoundedInputStream.builder()
                    .setInputStream(file.stream(position, size - position))
                    .get();
            Message message = read(in);
            position += in.getCount();
            return message;
        }

        @Override
        final ByteRange body(long length, BufferStore store) throws IOException {
            requireWhole(length >= 0 && length <= size - position);
            position += length;
            return new ByteRange(file, position - length, length);
        }
    }

    /** The file format, whose footer has the schema and lists the messages. */
    static final class Indexed extends Seeking {
        private static final String MAGIC = "ARROW1";
        private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length();

        private final Footer footer;
        private int next;

        Indexed(ByteSource file, long size) throws IOException {
            super(file, size);
            long footerEnd = size - TRAILER_BYTES;
            byte[] trailer = footerEnd < 0
                    ? new byte[0]
                    : file.stream(footerEnd, TRAILER_BYTES).readAllBytes();
            requireIndex(new String(trailer, StandardCharsets.ISO_8859_1).endsWith(MAGIC));
            int length = whole(trailer, TRAILER_BYTES).getInt();
            ArrayDecoder.require(length > 0 && length <= footerEnd, "the length of its index is out of range");
            footer = Footer.getRootAsFooter(
                    whole(file.stream(footerEnd - length, length).readAllBytes(), length));
        }

        @Override
        Schema schema() {
            return footer.schema();
        }

        @Override
        @Nullable
        Message next() throws IOException {
            int batch = next - footer.dictionariesLength();
            if (batch >= footer.recordBatchesLength()) {
                return null;
            }
            Block block = batch < 0 ? footer.dictionaries(next) : footer.recordBatches(batch);
            next++;
            position = block.offset();
            Message message = super.next();
            position = block.offset() + block.metaDataLength();
            byte expected = batch < 0 ? MessageHeader.DictionaryBatch : MessageHeader.RecordBatch;
            ArrayDecoder.require(
                    message != null && message.headerType() == expected && position > 0,
                    "its index points to no batch");
            return message;
        }
    }
}
