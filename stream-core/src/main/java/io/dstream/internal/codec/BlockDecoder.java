package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.KryoException;
import com.esotericsoftware.kryo.kryo5.io.Input;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.ValueRange;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the wanted parts of one block at a time into buffers of its own. */
final class BlockDecoder {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 64;

    /** A value takes up to 24 bytes while it is decoded. An ordinary block is read in any heap. */
    private static final long MAX_VALUES =
            Math.max(Runtime.getRuntime().maxMemory() / 40, TableWriter.LARGEST_BLOCK / Long.BYTES);

    private final TableFile file;
    private final Schema schema;
    private final Request request;
    private final long firstSegment;
    private final BitSet wanted;
    private final ChunkCodec codec;
    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private final LongColumnBuffer renumbered = new LongColumnBuffer(Type.INT64);
    private final ColumnPart[] parts;
    private final byte[] directory;
    private byte[] compressed = {};

    /** All parts share one array, so that long text in one column after another does not add up. */
    private byte[] plain = {};

    BlockDecoder(TableFile file, Request request, long firstSegment) {
        this.file = file;
        this.schema = file.schema();
        this.request = request;
        this.firstSegment = firstSegment;
        this.wanted = request.columns().get(0, schema.size());
        this.wanted.set(schema.size(), schema.isSegmented());
        this.codec = new ChunkCodec(schema);
        this.parts = new ColumnPart[ColumnPart.count(schema)];
        this.directory = new byte[parts.length * ColumnPart.BYTES];
    }

    /** Returns the rows, valid until the next call, or null if the request's ranges rule all of them out. */
    @Nullable
    Chunk decode(TableBlock block, long position) {
        try {
            readDirectory(block, position);
            return isRuledOut() ? null : readParts(block.rows(), position + directory.length);
        } catch (IOException | CorruptDataException | KryoException failure) {
            throw TableFile.explain(failure, file.name());
        }
    }

    private void readDirectory(TableBlock block, long position) throws IOException {
        file.read(position, directory, 0, directory.length);
        CorruptDataException.verify(directory, 0, directory.length, block.checksum());
        Input in = new Input(directory);
        long length = directory.length;
        for (int index = 0; index < parts.length; index++) {
            parts[index] = ColumnPart.read(in);
            length += parts[index].storedLength();
        }
        CorruptDataException.unless(length == block.length(), "a block's length is not what its directory says");
    }

    private boolean isRuledOut() {
        for (Map.Entry<Integer, ValueRange> kept : request.ranges().entrySet()) {
            int column = kept.getKey();
            if (column < schema.size()
                    && parts[column].range().intersect(kept.getValue()).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private Chunk readParts(int rows, long firstPosition) throws IOException {
        makeRoom();
        codec.columns.allowValues(MAX_VALUES);
        Column[] columns = new Column[schema.size()];
        long position = firstPosition;
        int start = 0;
        for (int index = 0; index < parts.length; index++) {
            ColumnPart part = parts[index];
            if (wanted.get(index)) {
                readPlain(part, position, start);
                Input in = new Input(plain, start, part.plainLength());
                if (index < columns.length) {
                    columns[index] = codec.readColumn(in, index, rows);
                } else {
                    codec.columns.read(in, segments, rows);
                }
                start += part.plainLength();
            }
            position += part.storedLength();
        }
        return Chunk.of(schema, rows, columns, schema.isSegmented() ? renumberedSegments(rows) : null);
    }

    private void makeRoom() {
        long length = 0;
        for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
            length += parts[index].plainLength();
        }
        // An ordinary block is read under any budget, so that a file does not depend on who wrote it.
        long limit = Math.max(request.run().settings().memory(), 4 * TableWriter.LARGEST_BLOCK);
        if (length > Math.min(limit, MAX_ARRAY)) {
            throw new ResourceException(Messages.aboutFile(
                            file.name(),
                            " has a block of " + MemoryBudget.describe(length)
                                    + ", more than the memory budget. Select fewer columns, or raise the heap (-Xmx) or the budget.")
                    .as(ResourceException.Kind.OVER_BUDGET));
        }
        plain = atLeast(plain, (int) length);
    }

    private static byte[] atLeast(byte[] bytes, int length) {
        return bytes.length >= length ? bytes : new byte[(int) Math.min(length * 9L / 8, MAX_ARRAY)];
    }

    private void readPlain(ColumnPart part, long position, int start) throws IOException {
        int length = part.storedLength();
        if (part.isCompressed()) {
            compressed = atLeast(compressed, length);
            file.read(position, compressed, 0, length);
            CorruptDataException.verify(compressed, 0, length, part.checksum());
            ZstdCompressor.decompress(compressed, length, plain, start, part.plainLength());
        } else {
            file.read(position, plain, start, length);
            CorruptDataException.verify(plain, start, length, part.checksum());
        }
    }

    private LongColumn renumberedSegments(int rows) {
        LongColumn stored = segments.column();
        if (firstSegment == 0) {
            return stored;
        }
        long[] numbers = renumbered.resize(rows);
        for (int row = 0; row < rows; row++) {
            numbers[row] = firstSegment + stored.raw(row);
        }
        return renumbered.column();
    }
}
