package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Packs some columns of chunks into arrays, from which each column can be unpacked without the others. For one thread. */
public final class ChunkPacker {
    private final Schema schema;
    private final ChunkCodec codec;
    private final int[] positions;
    private final Output encoded = new Output(0, -1);
    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);

    /** Packs the columns at some positions, and the segment numbers if there are any. */
    public ChunkPacker(Schema schema, int[] positions) {
        this.schema = schema;
        this.codec = new ChunkCodec(schema);
        this.positions = positions;
    }

    public byte[] pack(Chunk chunk) {
        encoded.reset();
        for (int position : positions) {
            int start = encoded.position();
            encoded.writeInt(0);
            codec.columns.write(chunk.column(position), encoded);
            int end = encoded.position();
            encoded.setPosition(start);
            encoded.writeInt(end);
            encoded.setPosition(end);
        }
        if (schema.isSegmented()) {
            codec.columns.write(chunk.segments(), encoded);
        }
        return encoded.toBytes();
    }

    /** Returns some columns of so many rows, valid until the next call and for as long as the array is unchanged. */
    public Chunk unpack(byte[] packed, int rows, BitSet wanted) {
        Input in = new Input(packed);
        @Nullable Column[] columns = new Column[schema.size()];
        for (int position : positions) {
            int end = in.readInt();
            if (wanted.get(position)) {
                columns[position] = codec.readColumn(in, position, rows);
            }
            in.setPosition(end);
        }
        if (schema.isSegmented()) {
            codec.columns.read(in, segments, rows);
        }
        return Chunk.of(schema, rows, columns, schema.isSegmented() ? segments.column() : null);
    }
}
