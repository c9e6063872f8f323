package io.dstream.sinks.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.message.ArrowBuffer;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.FBSerializables;

/**
 * The buffers of a record batch, end to end in one allocation. Each allocation takes hundreds of bytes of heap, and a wide
 * table has many buffers in each of many short batches.
 */
final class Body implements AutoCloseable {
    private static final int ALIGNMENT = Long.BYTES;

    /** Compressing fewer bytes gains less than the header of a frame costs. */
    private static final int SHORTEST_COMPRESSED = 128;

    private final int rows;
    private final ArrowBuf bytes;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuffer> buffers = new ArrayList<>();
    private CompressionCodec codec = NoCompressionCodec.INSTANCE;

    Body(int rows, ArrowBuf bytes) {
        this.rows = rows;
        this.bytes = bytes;
    }

    void addNode(int length, int nulls) {
        nodes.add(new ArrowFieldNode(length, nulls));
    }

    /** Returns the next buffer, for the caller to fill. */
    ByteBuffer addBuffer(long length) {
        long start = bytes.writerIndex();
        long end = start + (length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        if (end > start + length) {
            bytes.setLong(end - ALIGNMENT, 0);
        }
        buffers.add(new ArrowBuffer(start, length));
        return bytes.writerIndex(end).nioBuffer(start, Math.toIntExact(length)).order(ByteOrder.LITTLE_ENDIAN);
    }

    Body compressed(io.dstream.sources.Compression by, BufferAllocator memory) {
        return compressed(
                new io.dstream.sources.arrow.Codecs()
                        .createCodec(
                                by == io.dstream.sources.Compression.LZ4
                                        ? CompressionUtil.CodecType.LZ4_FRAME
                                        : CompressionUtil.CodecType.ZSTD),
                memory);
    }

    /** Returns a copy in which each buffer is compressed, unless that would not shorten it. */
    Body compressed(CompressionCodec by, BufferAllocator memory) {
        long headers = buffers.size() * CompressionUtil.SIZE_OF_UNCOMPRESSED_LENGTH;
        Body copy = new Body(rows, memory.buffer(bytes.writerIndex() + headers));
        copy.codec = by;
        copy.nodes.addAll(nodes);
        for (ArrowBuffer buffer : buffers) {
            if (buffer.getSize() == 0) {
                copy.addBuffer(0);
            } else if (buffer.getSize() < SHORTEST_COMPRESSED) {
                copy.addBuffer(CompressionUtil.SIZE_OF_UNCOMPRESSED_LENGTH + buffer.getSize())
                        .putLong(CompressionUtil.NO_COMPRESSION_LENGTH)
                        .put(slice(buffer).nioBuffer());
            } else {
                // The codec closes what it is given.
                bytes.getReferenceManager().retain();
                try (ArrowBuf packed = by.compress(memory, slice(buffer))) {
                    copy.addBuffer(packed.writerIndex()).put(packed.nioBuffer());
                }
            }
        }
        return copy;
    }

    private ArrowBuf slice(ArrowBuffer buffer) {
        return bytes.slice(buffer.getOffset(), buffer.getSize());
    }

    /** Returns a batch to load into vectors, which the caller must close. */
    ArrowRecordBatch forVectors() {
        return new ArrowRecordBatch(
                rows, nodes, buffers.stream().map(this::slice).toList());
    }

    /** Returns a batch to write, which the caller must close. It passes the whole body off as one buffer. */
    ArrowRecordBatch forWriting() {
        return new ArrowRecordBatch(rows, nodes, List.of(bytes)) {
            @Override
            public int writeTo(FlatBufferBuilder message) {
                return describeIn(message);
            }
        };
    }

    private int describeIn(FlatBufferBuilder message) {
        RecordBatch.startNodesVector(message, nodes.size());
        int nodesAt = FBSerializables.writeAllStructsToVector(message, nodes);
        RecordBatch.startBuffersVector(message, buffers.size());
        int buffersAt = FBSerializables.writeAllStructsToVector(message, buffers);
        int compressionAt = codec instanceof NoCompressionCodec
                ? 0
                : CompressionUtil.createBodyCompression(codec).writeTo(message);
        return RecordBatch.createRecordBatch(message, rows, nodesAt, buffersAt, compressionAt, 0);
    }

    @Override
    public void close() {
        bytes.close();
    }
}
