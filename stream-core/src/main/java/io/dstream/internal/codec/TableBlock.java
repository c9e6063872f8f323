package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.internal.batch.ChunkBatcher;

/**
 * The entry in a file's index for some consecutive rows.
 *
 * @param rows how many
 * @param length the bytes of the directory and the parts
 * @param checksum that of the directory
 */
record TableBlock(int rows, int length, int checksum) {
    static final int BYTES = 3 * Integer.BYTES;
    static final int MAX_ROWS = ChunkBatcher.MAX_ROWS;

    static TableBlock read(Input in) {
        TableBlock block = new TableBlock(in.readInt(), in.readInt(), in.readInt());
        CorruptDataException.unless(
                block.rows > 0 && block.rows <= MAX_ROWS && block.length >= 0, "its index is out of range");
        return block;
    }

    void write(Output out) {
        out.writeInt(rows);
        out.writeInt(length);
        out.writeInt(checksum);
    }
}
