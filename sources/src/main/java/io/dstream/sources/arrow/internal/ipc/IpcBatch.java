package io.dstream.sources.arrow.internal.ipc;

import io.dstream.sources.arrow.internal.decode.ArrayData;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrowBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.commons.io.function.Uncheck;

/** Divides the body of a record batch among its columns, without reading any of it. */
final class IpcBatch {
    /** In place of a buffer's plain length, this says that it is not compressed. */
    private static final long NOT_COMPRESSED = -1;

    final int rows;
    private final RecordBatch header;
    private final ArrowBuffer body;
    private final BufferStore store;
    private final boolean unionsHaveValidity;
    private int nextNode;
    private int nextBuffer;
    private int nextCount;

    IpcBatch(RecordBatch header, ArrowBuffer body, BufferStore store, boolean unionsHaveValidity) {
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
        List<Supplier<ArrowBuffer>> buffers = new ArrayList<>();
        for (int index = 0; index < bufferCount; index++) {
            Buffer buffer = header.buffers(nextBuffer++);
            body.requireRange(buffer.offset(), buffer.offset() + buffer.length(), 1);
            buffers.add(() -> Uncheck.get(() -> load(buffer.offset(), buffer.length())));
        }
        List<ArrayData> children = isIndexes
                ? List.of()
                : field.getChildren().stream().map(this::array).toList();
        return new ArrayData(count(node.length()), node.nullCount() != 0, buffers, children);
    }

    private long countBuffers(ArrowType type) {
        long fixed = TypeLayout.getTypeBufferCount(type);
        if (type instanceof ArrowType.Utf8View || type instanceof ArrowType.BinaryView) {
            ArrayDecoder.require(
                    nextCount < header.variadicBufferCountsLength(), "a column of views has no count of buffers");
            return fixed + count(header.variadicBufferCounts(nextCount++));
        }
        return type instanceof ArrowType.Union && unionsHaveValidity ? fixed + 1 : fixed;
    }

    private ArrowBuffer load(long position, long length) throws IOException {
        BodyCompression compression = header.compression();
        if (compression == null || length == 0) {
            return store.load(body, position, length);
        }
        ArrayDecoder.require(length >= Long.BYTES, "a compressed buffer has no length");
        long plain = body.view(position, position + Long.BYTES, 1).getLong();
        long start = position + Long.BYTES;
        long stored = plain == 0 ? 0 : length - Long.BYTES;
        return plain == NOT_COMPRESSED || plain == 0
                ? store.load(body, start, stored)
                : store.decompress(compression.codec(), body, start, stored, plain);
    }

    private static int count(long stated) {
        ArrayDecoder.require(stated >= 0 && stated <= Integer.MAX_VALUE, "a length is out of range");
        return (int) stated;
    }
}
