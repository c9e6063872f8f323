package io.dstream.sources.internal.codec;

import io.dstream.internal.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bits of a stream, highest first. A hot loop calls {@link #fill}, and then moves the position by itself. */
final class BitInput {
    /** The most bytes that can be asked for at once. */
    private static final int LOOK_AHEAD = 256;

    private static final int CAPACITY = 1 << 16;

    final byte[] bytes = new byte[CAPACITY + LOOK_AHEAD + Long.BYTES];

    /** In bits. */
    int position;

    private final InputStream in;
    private int length;
    private boolean hasEnded;
    private @Nullable ByteArrayOutputStream recorded;
    private int recordedFrom;

    BitInput(InputStream in) {
        this.in = in;
    }

    /** Returns a word that starts with at least 57 bits from a position. */
    static long peek(byte[] bytes, int position) {
        return Long.reverseBytes(Words.read(bytes, position >>> 3)) << (position & 7);
    }

    /** Sees to it that {@link #LOOK_AHEAD} bytes follow, if only zeros beyond the end, and throws if any of those were taken. */
    void fill() throws IOException {
        int first = position >>> 3;
        if (length - first < LOOK_AHEAD && !hasEnded) {
            if (recorded != null) {
                recorded.write(bytes, 0, first);
            }
            length -= first;
            System.arraycopy(bytes, first, bytes, 0, length);
            position &= 7;
            length += in.readNBytes(bytes, length, CAPACITY - length);
            hasEnded = length < CAPACITY;
            Arrays.fill(bytes, length, length + LOOK_AHEAD + Long.BYTES, (byte) 0);
        }
        if (position > length * Byte.SIZE) {
            throw new EOFException("it is cut off");
        }
    }

    /** Takes from 1 to 57 bits. */
    long take(int count) throws IOException {
        fill();
        long value = peek(bytes, position) >>> -count;
        position += count;
        fill();
        return value;
    }

    /** Moves to the next byte that is not zero, and tells whether there is one. */
    boolean skipPadding() throws IOException {
        position = (position + 7) & -Byte.SIZE;
        for (fill(); position < length * Byte.SIZE; fill()) {
            if (bytes[position >>> 3] != 0) {
                return true;
            }
            position += Byte.SIZE;
        }
        return false;
    }

    void startRecording() {
        recorded = new ByteArrayOutputStream();
        recordedFrom = position;
    }

    /** Returns some bits, followed by all that have been taken since the recording started. */
    BigInteger appendRecording(BigInteger before) {
        ByteArrayOutputStream all = Objects.requireNonNull(recorded);
        int count = all.size() * Byte.SIZE + position - recordedFrom;
        all.write(bytes, 0, (position + 7) >>> 3);
        recorded = null;
        BigInteger taken = new BigInteger(1, all.toByteArray()).shiftRight(-position & 7);
        return before.shiftLeft(count)
                .or(taken.and(BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE)));
    }
}
