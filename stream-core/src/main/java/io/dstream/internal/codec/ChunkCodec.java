package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Chunks as bytes, for rows that are kept only for a while: the number of rows, and then each column that is
 * present as a saved file holds it, but with no compression or checksum. For one thread.
 */
public final class ChunkCodec {
    final ColumnCodec columns = new ColumnCodec();

    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private final Schema schema;
    private final @Nullable ColumnBuffer[] buffers;

    private final boolean keepsFloatsRaw;
    private byte[] rawBytes = {};

    public ChunkCodec(Schema schema) {
        this(schema, false);
    }

    private ChunkCodec(Schema schema, boolean keepsFloatsRaw) {
        this.schema = schema;
        this.buffers = new ColumnBuffer[schema.size()];
        this.keepsFloatsRaw = keepsFloatsRaw;
    }

    /** Returns a codec for where bytes are cheap, since looking for decimals in floats costs more than parsing them did. */
    static ChunkCodec withRawFloats(Schema schema) {
        return new ChunkCodec(schema, true);
    }

    /** Replaces the contents of an output by a chunk whose first columns are those of the schema. */
    public void write(Chunk chunk, Output out) {
        out.reset();
        out.writeInt(chunk.size());
        for (int position = 0; position < schema.size(); position++) {
            out.writeBoolean(chunk.has(position));
            if (chunk.has(position)) {
                write(chunk.column(position), out);
            }
        }
        if (schema.isSegmented()) {
            columns.write(chunk.segments(), out);
        }
    }

    private void write(Column column, Output out) {
        if (keepsFloatsRaw && column instanceof DoubleColumn floats) {
            out.writeBoolean(!floats.mayHaveNulls());
            if (!floats.mayHaveNulls()) {
                writeRaw(floats, out);
                return;
            }
        }
        columns.write(column, out);
    }

    private void writeRaw(DoubleColumn floats, Output out) {
        int length = floats.size() * Double.BYTES;
        byte[] bytes = rawBytes.length < length ? new byte[length + length / 8] : rawBytes;
        for (int row = 0; row < floats.size(); row++) {
            Words.write(bytes, row * Double.BYTES, Double.doubleToRawLongBits(floats.raw(row)));
        }
        out.writeBytes(bytes, 0, length);
        rawBytes = bytes;
    }

    /** Returns a chunk that was written, valid until the next call. */
    public Chunk read(Input in) {
        int rows = in.readInt();
        @Nullable Column[] read = new Column[schema.size()];
        for (int position = 0; position < read.length; position++) {
            read[position] = in.readBoolean() ? readColumn(in, position, rows) : null;
        }
        if (schema.isSegmented()) {
            columns.read(in, segments, rows);
        }
        return Chunk.of(schema, rows, read, schema.isSegmented() ? segments.column() : null);
    }

    /** Returns the column at a position, valid until that position is read again. */
    Column readColumn(Input in, int position, int rows) {
        ColumnBuffer buffer = buffers[position];
        if (buffer == null) {
            buffer = ColumnBuffer.of(schema.field(position).type());
            buffers[position] = buffer;
        }
        if (keepsFloatsRaw && buffer instanceof DoubleColumnBuffer floats && in.readBoolean()) {
            int length = rows * Double.BYTES;
            ByteBuffer.wrap(in.getBuffer(), CorruptDataException.claim(in, length), length)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asDoubleBuffer()
                    .get(floats.resize(rows), 0, rows);
        } else {
            columns.read(in, buffer, rows);
        }
        return buffer.column();
    }
}
