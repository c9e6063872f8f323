package io.dstream.internal.text;

import io.dstream.PlanException;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Finds the position of a name in constant time, exactly or in any letter case. It takes a few bytes for each name, since a
 * long plan has an index for every step.
 */
public final class NameIndex {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final List<String> names;

    /** Each slot is empty, or holds a position plus one. Names that differ only by letter case have the same hash. */
    private int[] slots;

    public NameIndex(int expected) {
        names = new ArrayList<>(expected);
        slots = newSlots(expected);
    }

    /** Creates a copy, to which names can be added. */
    public NameIndex(NameIndex other) {
        names = new ArrayList<>(other.names);
        slots = other.slots.clone();
    }

    public List<String> names() {
        return Collections.unmodifiableList(names);
    }

    public void add(String name) {
        if (findExact(name) >= 0) {
            throw new PlanException(
                    Diagnostic.of("Two columns would be called " + Messages.quote(name) + ". Rename or drop one.")
                            .inColumn(name));
        }
        names.add(name);
        boolean isCrowded = 2 * names.size() > slots.length;
        slots = isCrowded ? newSlots(names.size()) : slots;
        for (int position = isCrowded ? 0 : names.size() - 1; position < names.size(); position++) {
            int slot = firstSlot(names.get(position));
            while (slots[slot] != 0) {
                slot = nextSlot(slot);
            }
            slots[slot] = position + 1;
        }
    }

    /** Returns the position of the name that is spelt the same, or -1. */
    public int findExact(String name) {
        int position = find(name);
        return position >= 0 && names.get(position).equals(name) ? position : -1;
    }

    /** Returns the position of the name that is spelt the same, or else of the only one in another letter case, or -1. */
    public int find(String name) {
        int found = -1;
        int variants = 0;
        for (int slot = firstSlot(name); slots[slot] != 0; slot = nextSlot(slot)) {
            int position = slots[slot] - 1;
            if (names.get(position).equals(name)) {
                return position;
            }
            if (names.get(position).equalsIgnoreCase(name)) {
                found = position;
                variants++;
            }
        }
        return variants == 1 ? found : -1;
    }

    private static int[] newSlots(int count) {
        return new int[4 * Integer.highestOneBit(count | 1)];
    }

    private int firstSlot(String name) {
        long hash = 0;
        for (int at = 0; at < name.length(); ) {
            int letter = name.codePointAt(at);
            hash = (Long.rotateLeft(hash, 23) ^ Character.toLowerCase(Character.toUpperCase(letter))) * MIXER;
            at += Character.charCount(letter);
        }
        return (int) (hash >>> Integer.SIZE) & (slots.length - 1);
    }

    private int nextSlot(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
