package io.dstream.sources.parquet.internal.thrift;

import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.util.Arrays;

/**
 * Reads Thrift's compact protocol from an array. A field is known by a tag, which is its number times 16 plus its type, so one of
 * an unexpected type is skipped like any that is unknown.
 */
final class CompactReader {
    static final int END = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int I32 = 5;
    static final int I64 = 6;
    static final int BINARY = 8;
    static final int LIST = 9;
    static final int STRUCT = 12;

    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int DOUBLE = 7;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int UUID = 13;
    private static final int TYPE_MASK = 15;
    private static final int MAX_DEPTH = 64;

    final byte[] bytes;
    int position;

    /** Whether it failed for want of more bytes. */
    boolean ranOut;

    private final String subject;

    /** Creates a reader of something that is named so in messages. */
    CompactReader(byte[] bytes, int position, String subject) {
        this.bytes = bytes;
        this.position = position;
        this.subject = subject;
    }

    /** Returns the tag of the next field of a structure, given that of the one before, or else {@link #END} for both. */
    int field(int before) {
        int header = readByte();
        if ((header & TYPE_MASK) == END) {
            return END;
        }
        return header > TYPE_MASK ? (before & ~TYPE_MASK) + header : (short) readLong() << 4 | header;
    }

    int readByte() {
        if (position == bytes.length) {
            throw runOut();
        }
        return bytes[position++] & 0xFF;
    }

    private long readUnsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw malformed();
    }

    long readLong() {
        long zigzag = readUnsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    int readInt() {
        long value = readLong();
        require(value == (int) value);
        return (int) value;
    }

    /** Returns a number of things that follow, each of which takes at least a byte. */
    private int counted(long count) {
        if (count < 0 || count > bytes.length - position) {
            throw runOut();
        }
        return (int) count;
    }

    byte[] readBinary() {
        int length = counted(readUnsigned());
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    /** Returns the size of a list whose elements must be of a type. That of bools is {@link #TRUE}. */
    int readListOf(int type) {
        int header = readByte();
        int size = listSize(header);
        require(size == 0 || (header & TYPE_MASK) == type || (type == TRUE && (header & TYPE_MASK) == FALSE));
        return size;
    }

    private int listSize(int header) {
        return counted(header >> 4 == TYPE_MASK ? readUnsigned() : header >> 4);
    }

    void skipField(int tag) {
        skipField(tag, 0);
    }

    /** A field that is a bool has its value in its type, but an element takes a byte. */
    private void skipField(int tag, int depth) {
        if ((tag & TYPE_MASK) > FALSE) {
            skipValue(tag & TYPE_MASK, depth);
        }
    }

    private void skipValue(int type, int depth) {
        if (type >= I16 && type <= I64) {
            readUnsigned();
        } else if (type == LIST || type == SET || type == MAP || type == STRUCT) {
            require(depth < MAX_DEPTH);
            skipParts(type, depth + 1);
        } else {
            int length = counted(type == BINARY ? readUnsigned() : fixedLength(type));
            position += length;
        }
    }

    private int fixedLength(int type) {
        require((type >= TRUE && type <= BYTE) || type == DOUBLE || type == UUID);
        return type == DOUBLE ? Double.BYTES : type == UUID ? 2 * Long.BYTES : 1;
    }

    private void skipParts(int type, int depth) {
        if (type == STRUCT) {
            for (int tag = field(END); tag != END; tag = field(tag)) {
                skipField(tag, depth);
            }
        } else if (type == MAP) {
            int size = counted(readUnsigned());
            for (int types = size == 0 ? 0 : readByte(); size > 0; size--) {
                skipValue(types >> 4, depth);
                skipValue(types & TYPE_MASK, depth);
            }
        } else {
            int header = readByte();
            for (int size = listSize(header); size > 0; size--) {
                skipValue(header & TYPE_MASK, depth);
            }
        }
    }

    void require(boolean isSound) {
        if (!isSound) {
            throw malformed();
        }
    }

    private ParquetDecodingException runOut() {
        ranOut = true;
        return malformed();
    }

    ParquetDecodingException malformed() {
        return ParquetDecodingException.damage(subject + " cannot be decoded");
    }
}
