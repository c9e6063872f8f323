package io.dstream.sources.parquet.internal.metadata;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table of a FlatBuffer, whose fields go by number. The library comes only with Arrow's optional jars. Damage shows as an
 * {@link IndexOutOfBoundsException}.
 */
record FlatBufferTable(ByteBuffer bytes, int position) {
    /** Returns the table that the offset at a position points to. */
    static FlatBufferTable at(ByteBuffer bytes, int offset) {
        return new FlatBufferTable(bytes, offset + bytes.getInt(offset));
    }

    /** Returns a field of one byte, which is 0 if it is absent. */
    int byteAt(int field) {
        return offset(field) == 0 ? 0 : bytes.get(position + offset(field));
    }

    int shortAt(int field, int absent) {
        return offset(field) == 0 ? absent : bytes.getShort(position + offset(field));
    }

    int intAt(int field) {
        return offset(field) == 0 ? 0 : bytes.getInt(position + offset(field));
    }

    FlatBufferTable table(int field) {
        return at(bytes, position + offset(field));
    }

    /** Returns the length of a string or a vector. */
    int length(int field) {
        return offset(field) == 0 ? 0 : bytes.getInt(table(field).position);
    }

    String string(int field) {
        return length(field) == 0
                ? ""
                : StandardCharsets.UTF_8
                        .decode(bytes.slice(content(field), length(field)))
                        .toString();
    }

    Stream<FlatBufferTable> tables(int field) {
        return IntStream.range(0, length(field)).mapToObj(index -> at(bytes, content(field) + index * Integer.BYTES));
    }

    private int content(int field) {
        return table(field).position + Integer.BYTES;
    }

    private int offset(int field) {
        int vtable = position - bytes.getInt(position);
        int entry = (2 + field) * Short.BYTES;
        return entry < bytes.getChar(vtable) ? bytes.getChar(vtable + entry) : 0;
    }
}
