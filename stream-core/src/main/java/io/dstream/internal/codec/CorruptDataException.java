package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import java.util.zip.CRC32C;

/** Bytes are not what was written. Whoever knows the file turns this into a message that names it. */
final class CorruptDataException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CorruptDataException(String problem) {
        super(problem);
    }

    static void unless(boolean sound, String problem) {
        if (!sound) {
            throw new CorruptDataException(problem);
        }
    }

    /** Reads a count, which must be safe to allocate for. */
    static int readCount(Input in, int most) {
        int count = in.readVarInt(true);
        unless(count >= 0 && count <= most, "a count is out of range");
        return count;
    }

    /** Moves past bytes that the caller reads in place, and returns where they start. */
    static int claim(Input in, long length) {
        int start = in.position();
        unless(length >= 0 && length <= in.limit() - start, "a length is out of range");
        in.setPosition(start + (int) length);
        return start;
    }

    static int checksum(byte[] bytes, int start, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, start, length);
        return (int) checksum.getValue();
    }

    static void verify(byte[] bytes, int start, int length, int expected) {
        unless(checksum(bytes, start, length) == expected, "a checksum does not match");
    }
}
