package io.dstream.sinks.arrow.internal;

import com.github.luben.zstd.Zstd;
import com.google.flatbuffers.FlatBufferBuilder;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.sources.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.ipc.message.ArrowBuffer;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.FBSerializables;
import org.jspecify.annotations.Nullable;

/**
 * The buffers of a record batch, end to end in one allocation. Each allocation takes hundreds of bytes of heap, and a wide
 * table has many buffers in each of many short batches.
 */
public final class RecordBatchBody implements AutoCloseable {
    private static final int ALIGNMENT = Long.BYTES;

    /** Compressing fewer bytes gains less than the header of a frame costs. */
    private static final int SHORTEST_COMPRESSED = 128;

    /** A frame is no longer than its contents by more than this and a hundredth, even when it is padded. */
    private static final int FRAME_BYTES = 64;

    private final int rows;
    private final ArrowBuf bytes;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuffer> buffers = new ArrayList<>();
    private final BitSet decimals = new BitSet();
    private @Nullable Compression compression;

    RecordBatchBody(int rows, ArrowBuf bytes) {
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

    /** Returns the next buffer, which holds decimals. */
    ByteBuffer addDecimals(long length) {
        decimals.set(buffers.size());
        return addBuffer(length);
    }

    /**
     * Returns a copy in which each buffer is compressed, unless that would not shorten it. Decimals always are, because Polars
     * cannot read them from the unaligned place that they would have otherwise.
     */
    RecordBatchBody compressed(Compression by, BufferAllocator memory) {
        long growth = (long) buffers.size() * Long.BYTES;
        growth += decimals.stream()
                .mapToLong(index -> FRAME_BYTES + buffers.get(index).getSize() / 100)
                .sum();
        RecordBatchBody copy = new RecordBatchBody(rows, memory.buffer(bytes.writerIndex() + growth));
        copy.compression = by;
        copy.nodes.addAll(nodes);
        for (int index = 0; index < buffers.size(); index++) {
            byte[] plain = new byte[Math.toIntExact(buffers.get(index).getSize())];
            bytes.getBytes(buffers.get(index).getOffset(), plain);
            if (plain.length == 0) {
                copy.addBuffer(0);
                continue;
            }
            byte[] frame = plain.length >= SHORTEST_COMPRESSED || decimals.get(index) ? compress(plain, by) : plain;
            boolean isCompressed = frame.length < plain.length || decimals.get(index);
            byte[] stored = isCompressed ? frame : plain;
            copy.addBuffer((long) Long.BYTES + stored.length)
                    .putLong(isCompressed ? plain.length : CompressionUtil.NO_COMPRESSION_LENGTH)
                    .put(stored);
        }
        return copy;
    }

    private static byte[] compress(byte[] plain, Compression by) {
        if (by == Compression.ZSTD) {
            NativeLibrary.ZSTD.require();
            return Zstd.compress(plain);
        }
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (OutputStream out = by.compress(frame)) {
            out.write(plain);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return frame.toByteArray();
    }

    private ArrowBuf slice(ArrowBuffer buffer) {
        return bytes.slice(buffer.getOffset(), buffer.getSize());
    }

    /** Returns a batch to load into vectors, which the caller must close. */
    public ArrowRecordBatch forVectors() {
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
        byte codec = compression == Compression.LZ4 ? CompressionType.LZ4_FRAME : CompressionType.ZSTD;
        int compressionAt = compression == null
                ? 0
                : BodyCompression.createBodyCompression(message, codec, BodyCompressionMethod.BUFFER);
        // Field by field, since createRecordBatch has other parameters in the Arrow of Spark 3.5.
        RecordBatch.startRecordBatch(message);
        RecordBatch.addLength(message, rows);
        RecordBatch.addCompression(message, compressionAt);
        RecordBatch.addBuffers(message, buffersAt);
        RecordBatch.addNodes(message, nodesAt);
        return RecordBatch.endRecordBatch(message);
    }

    @Override
    public void close() {
        bytes.close();
    }
}
