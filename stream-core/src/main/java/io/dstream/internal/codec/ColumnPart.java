package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Schema;
import io.dstream.ValueRange;

/**
 * The entry in a block's directory for one column, or for the segment numbers.
 *
 * @param storedLength the bytes in the file
 * @param plainLength the bytes that the codec reads, which are more only if the part is compressed
 * @param checksum that of the bytes in the file
 * @param range that of the values
 */
record ColumnPart(int storedLength, int plainLength, int checksum, ValueRange range) {
    static final int BYTES = 3 * Integer.BYTES + 2 * Long.BYTES;

    /** Returns the number of parts in each block of a table. */
    static int count(Schema schema) {
        return schema.size() + (schema.isSegmented() ? 1 : 0);
    }

    static ColumnPart read(Input in) {
        ColumnPart part =
                new ColumnPart(in.readInt(), in.readInt(), in.readInt(), new ValueRange(in.readLong(), in.readLong()));
        CorruptDataException.unless(
                part.storedLength > 0 && part.storedLength <= part.plainLength, "a length is out of range");
        return part;
    }

    void write(Output out) {
        out.writeInt(storedLength);
        out.writeInt(plainLength);
        out.writeInt(checksum);
        out.writeLong(range.low());
        out.writeLong(range.high());
    }

    boolean isCompressed() {
        return storedLength < plainLength;
    }
}
