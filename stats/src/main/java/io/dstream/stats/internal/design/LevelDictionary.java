package io.dstream.stats.internal.design;

import io.dstream.stats.formula.Design;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbers distinct texts from 0 as they come, and finds them again without making a string. */
final class LevelDictionary {
    static final int ABSENT = -1;

    private final List<byte[]> texts = new ArrayList<>();

    /** Open addressing, never more than half full. A slot holds a number plus one. */
    private final short[] slots = new short[Integer.highestOneBit(Design.MAX_COLUMNS) * 4];

    int size() {
        return texts.size();
    }

    String text(int level) {
        return new String(texts.get(level), StandardCharsets.UTF_8);
    }

    /** Compares two levels by code point. */
    int compare(int level, int other) {
        return Arrays.compareUnsigned(texts.get(level), texts.get(other));
    }

    /** Returns the number of a text, or {@link #ABSENT}. */
    int find(byte[] bytes, int start, int end) {
        return slots[slotOf(bytes, start, end)] - 1;
    }

    /** Adds a text that is absent, and returns its number. */
    int add(byte[] text) {
        int slot = slotOf(text, 0, text.length);
        texts.add(text);
        slots[slot] = (short) texts.size();
        return texts.size() - 1;
    }

    private int slotOf(byte[] bytes, int start, int end) {
        int hash = 0;
        for (int at = start; at < end; at++) {
            hash = (hash + bytes[at]) * 0x9E3779B1;
        }
        int mask = slots.length - 1;
        int slot = (hash >>> Short.SIZE) & mask;
        while (slots[slot] != 0 && !isText(slots[slot] - 1, bytes, start, end)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean isText(int level, byte[] bytes, int start, int end) {
        byte[] text = texts.get(level);
        return Arrays.equals(text, 0, text.length, bytes, start, end);
    }
}
