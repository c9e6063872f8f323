package io.dstream.internal.convert;

import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives the same string for a key that comes again, so that none is made or hashed. */
final class JsonKeys {
    private static final int SLOT_BITS = 11;
    private static final int PROBES = 4;
    private static final int LONGEST_KEPT = 128;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final @Nullable Key[] slots = new Key[(1 << SLOT_BITS) + PROBES];

    /** The first and the last word tell keys of up to two words apart. */
    private static final class Key {
        final long head;
        final long tail;
        final byte[] spelling;
        final String name;

        Key(long head, long tail, byte[] spelling) {
            this.head = head;
            this.tail = tail;
            this.spelling = spelling;
            this.name = new String(spelling, StandardCharsets.UTF_8);
        }

        boolean hasMiddleOf(byte[] bytes, int start, int end) {
            return spelling.length == end - start
                    && (spelling.length <= 2 * Long.BYTES
                            || Arrays.equals(spelling, 0, spelling.length, bytes, start, end));
        }
    }

    /** Returns the text of a range of UTF-8, which a word must follow. */
    String of(byte[] bytes, int start, int end) {
        int length = end - start;
        long head = Words.read(bytes, start);
        long tail = 0;
        if (length < Long.BYTES) {
            head &= ~(-1L << (length * Byte.SIZE));
        } else {
            tail = Words.read(bytes, end - Long.BYTES);
        }
        int first = (int) (((head * MIXER + tail + length) * MIXER) >>> -SLOT_BITS);
        Key key = slots[first];
        return key != null && key.head == head && key.tail == tail && key.hasMiddleOf(bytes, start, end)
                ? key.name
                : probe(first, head, tail, bytes, start, end);
    }

    private String probe(int first, long head, long tail, byte[] bytes, int start, int end) {
        if (end - start > LONGEST_KEPT) {
            return new String(bytes, start, end - start, StandardCharsets.UTF_8);
        }
        int slot = first;
        for (Key key = slots[slot]; key != null; key = slots[++slot]) {
            if (key.head == head && key.tail == tail && key.hasMiddleOf(bytes, start, end)) {
                return key.name;
            }
            if (slot == first + PROBES) {
                break;
            }
        }
        Key added = new Key(head, tail, Arrays.copyOfRange(bytes, start, end));
        slots[slot] = added;
        return added.name;
    }
}
