package io.dstream.sources.arrow.internal.ipc;

import io.dstream.internal.text.Words;
import io.dstream.sources.arrow.internal.decode.ArrayData;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrowBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.commons.io.function.Uncheck;

/** Divides the body of a record batch among its columns, without reading any of it. */
final class IpcBatch {
    /** In place of a buffer's plain length, this says that it is not compressed. */
    private static final long NOT_COMPRESSED = -1;

    private static final int NO_CODEC = -1;

    final int rows;
    private final int codec;
    private final RecordBatch header;
    private final ByteRange body;
    private final BufferStore store;
    private final boolean unionsHaveValidity;
    private final boolean readsInPlace;
    private int nextNode;
    private int nextBuffer;
    private int nextCount;

    /** If it reads in place, a buffer that is not compressed, and is read in order, stays in the body until its rows are asked for. */
    IpcBatch(RecordBatch header, ByteRange body, BufferStore store, boolean unionsHaveValidity, boolean readsInPlace) {
        this.readsInPlace = readsInPlace;
        this.codec =
                header.compression() == null ? NO_CODEC : header.compression().codec() & 0xFF;
        this.rows = count(header.length());
        this.header = header;
        this.body = body;
        this.store = store;
        this.unionsHaveValidity = unionsHaveValidity;
    }

    /** Call it once, with all columns. */
    List<ArrayData> columns(List<Field> fields) {
        List<ArrayData> columns = fields.stream().map(this::array).toList();
        ArrayDecoder.require(
                nextNode == header.nodesLength() && nextBuffer == header.buffersLength(),
                "a batch has other columns than the schema");
        ArrayDecoder.require(
                columns.stream().allMatch(column -> column.length == rows),
                "a column is not of the length of its batch");
        return columns;
    }

    private ArrayData array(Field field) {
        boolean isIndexes = field.getDictionary() != null;
        long bufferCount = isIndexes ? 2 : countBuffers(field.getType());
        ArrayDecoder.require(
                nextNode < header.nodesLength() && bufferCount <= header.buffersLength() - nextBuffer,
                "a batch has other columns than the schema");
        FieldNode node = header.nodes(nextNode++);
        // Views point into their further buffers in any order.
        boolean isInPlace = readsInPlace && !(bufferCount > 2 && !isIndexes && isViews(field.getType()));
        List<Supplier<ArrowBuffer>> buffers = new ArrayList<>();
        for (int index = 0; index < bufferCount; index++) {
            Buffer buffer = header.buffers(nextBuffer++);
            long position = buffer.offset();
            long length = buffer.length();
            body.require(position, length);
            buffers.add(() -> Uncheck.get(() -> load(position, length, isInPlace)));
        }
        List<ArrayData> children = isIndexes
                ? List.of()
                : field.getChildren().stream().map(this::array).toList();
        return new ArrayData(count(node.length()), node.nullCount() != 0, buffers, children);
    }

    /** By number, since the Arrow of Spark 3.5 has no classes for views. */
    private static boolean isViews(ArrowType type) {
        byte id = type.getTypeID().getFlatbufID();
        return id == Type.Utf8View || id == Type.BinaryView;
    }

    private long countBuffers(ArrowType type) {
        long fixed = TypeLayout.getTypeBufferCount(type);
        if (isViews(type)) {
            ArrayDecoder.require(
                    nextCount < header.variadicBufferCountsLength(), "a column of views has no count of buffers");
            return fixed + count(header.variadicBufferCounts(nextCount++));
        }
        return type instanceof ArrowType.Union && unionsHaveValidity ? fixed + 1 : fixed;
    }

    boolean isCompressed() {
        return codec != NO_CODEC;
    }

    private ArrowBuffer load(long position, long length, boolean isInPlace) throws IOException {
        if (!isCompressed() || length == 0) {
            return isInPlace ? new ArrowBuffer.OnDisk(body, position, length) : store.load(body, position, length);
        }
        ArrayDecoder.require(length >= Long.BYTES, "a compressed buffer has no length");
        byte[] prefix = new byte[Long.BYTES];
        body.read(position, prefix, 0, prefix.length);
        long plain = Words.read(prefix, 0);
        long start = position + Long.BYTES;
        long stored = plain == 0 ? 0 : length - Long.BYTES;
        return plain == NOT_COMPRESSED || plain == 0
                ? store.load(body, start, stored)
                : store.decompress((byte) codec, body, start, stored, plain);
    }

    private static int count(long stated) {
        ArrayDecoder.require(stated >= 0 && stated <= Integer.MAX_VALUE, "a length is out of range");
        return (int) stated;
    }
}
