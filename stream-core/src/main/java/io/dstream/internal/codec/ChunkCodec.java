package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Chunks as bytes, for rows that are kept only for a while: the number of rows, and then the position and length of each
 * column that is present, and its values as a saved file holds them, but with no compression or checksum. For one thread.
 */
public final class ChunkCodec {
    final ColumnCodec columns = new ColumnCodec();

    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private final Schema schema;
    private final BitSet all;
    private final Output packed = new Output(0, -1);
    private final @Nullable ColumnBuffer[] buffers;

    public ChunkCodec(Schema schema) {
        this.schema = schema;
        this.all = Request.allColumns(schema);
        this.buffers = new ColumnBuffer[schema.size()];
    }

    /** Replaces the contents of an output by a chunk whose first columns are those of the schema. */
    public void write(Chunk chunk, Output out) {
        write(chunk, all, out);
    }

    /** Returns some columns of a chunk in an array of their own. */
    public byte[] pack(Chunk chunk, BitSet kept) {
        write(chunk, kept, packed);
        return packed.toBytes();
    }

    private void write(Chunk chunk, BitSet kept, Output out) {
        out.reset();
        out.writeInt(chunk.size());
        for (int position = kept.nextSetBit(0); position >= 0; position = kept.nextSetBit(position + 1)) {
            if (chunk.has(position)) {
                out.writeVarInt(position + 1, true);
                writeWithLength(chunk.column(position), out);
            }
        }
        out.writeVarInt(0, true);
        if (schema.isSegmented()) {
            columns.write(chunk.segments(), out);
        }
    }

    private void writeWithLength(Column column, Output out) {
        int start = out.position();
        out.writeInt(0);
        columns.write(column, out);
        int end = out.position();
        out.setPosition(start);
        out.writeInt(end - start - Integer.BYTES);
        out.setPosition(end);
    }

    /** Returns a chunk that was written, valid until the next call and for as long as the input's array is unchanged. */
    public Chunk read(Input in) {
        return read(in, all);
    }

    /** Does the same for what {@link #pack} gave, and skips the columns that are not wanted. */
    public Chunk unpack(byte[] bytes, BitSet wanted) {
        return read(new Input(bytes), wanted);
    }

    private Chunk read(Input in, BitSet wanted) {
        int rows = in.readInt();
        Column[] read = new Column[schema.size()];
        for (int position = in.readVarInt(true) - 1; position >= 0; position = in.readVarInt(true) - 1) {
            int length = in.readInt();
            if (wanted.get(position)) {
                read[position] = readColumn(in, position, rows);
            } else {
                in.skip(length);
            }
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
        columns.read(in, buffer, rows);
        return buffer.column();
    }
}
