package io.dstream.sinks.parquet.internal;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of a leaf in one row group. It gives up, for the rest of the group, at the first page of which most
 * values are new or that would make it too large.
 */
final class DictionaryEncoder {
    private static final int MAX_ENTRIES = 1 << 16;
    private static final long LARGEST = 1 << 20;
    private static final int FIRST_SLOTS = 1 << 6;

    /** An entry has a value, and up to four slots. */
    private static final int BYTES_PER_ENTRY = 56;

    /** While a table fits in cache it is kept almost empty, since each collision is a mispredicted branch. */
    private static final int MOST_SPARSE_SLOTS = 1 << 14;

    private static final int SLOTS_PER_ENTRY_IF_SPARSE = 16;

    /** A leaf whose dictionary has failed twice in a row is tried again only in one row group of so many. */
    private static final int GROUPS_PER_TRY = 8;

    private static final long SCRAMBLER = 0x9E37_79B9_7F4A_7C15L;

    private final ColumnBuffer entries;
    private final ColumnBuffer added;
    private final int maxEntries;
    private final long maxText;
    private final int sparseSlots;

    /** An open hash table: the key in each slot, and the index of its entry plus one, or 0. */
    private long[] slotKeys = new long[FIRST_SLOTS];

    private int[] slotEntries = new int[FIRST_SLOTS];
    private long[] keys = {};
    private int[] indexes = {};

    /** The first row of each value that is new in the page at hand. */
    private int[] newRows = {};

    private int newCount;
    private boolean isOpen;

    /** How many row groups in a row have had no page of indexes. */
    private int failedGroups;

    DictionaryEncoder(Type type, long bytes) {
        entries = ColumnBuffer.of(type);
        added = ColumnBuffer.of(type);
        maxEntries = (int) Math.min(Math.max(bytes / BYTES_PER_ENTRY, FIRST_SLOTS), MAX_ENTRIES);
        sparseSlots = Math.min(maxEntries, MOST_SPARSE_SLOTS);
        maxText = Math.min(bytes, LARGEST);
        isOpen = type.kind() != Type.Kind.BOOL;
    }

    /** Starts a new row group. */
    void clear() {
        failedGroups = !isOpen && entries.size() == 0 ? failedGroups + 1 : 0;
        entries.clear();
        Arrays.fill(slotEntries, 0);
        isOpen = entries.type().kind() != Type.Kind.BOOL && (failedGroups < 2 || failedGroups % GROUPS_PER_TRY == 0);
    }

    Column entries() {
        return entries.column();
    }

    /** Writes the indexes of values and returns those that were new, or writes nothing and returns null. */
    @Nullable
    Column encode(Column values, PageBuffer out) {
        isOpen = isOpen && lookUp(values);
        if (!isOpen) {
            return null;
        }
        added.gather(values, newRows, newCount);
        Column fresh = added.column();
        if (entries instanceof StringColumnBuffer text
                && text.position() + ValueBytes.of(fresh, 0, newCount) > maxText) {
            isOpen = false;
            return null;
        }
        entries.append(fresh, 0, newCount);
        int width = ParquetFormat.bitWidth(Math.max(entries.size() - 1, 1));
        out.write(width);
        RleEncoder.write(indexes, values.size(), width, out);
        return fresh;
    }

    private boolean lookUp(Column values) {
        int count = values.size();
        if (keys.length < count) {
            keys = new long[count + count / 4];
            indexes = new int[keys.length];
            newRows = new int[keys.length / 2 + 1];
        }
        boolean areExact = DictionaryKeys.of(values, keys);
        int mostNew = Math.min((count + 1) / 2, maxEntries - entries.size());
        newCount = 0;
        for (int row = findAtHome(0, count); row < count; row = findAtHome(row + 1, count)) {
            int entry = slotEntries[slotOf(keys[row])];
            if (entry == 0) {
                if (newCount == mostNew) {
                    return false;
                }
                newRows[newCount++] = row;
                entry = entries.size() + newCount;
                insert(keys[row], entry);
            }
            indexes[row] = entry - 1;
        }
        return areExact || matchEntries((StringColumn) values);
    }

    /** Finds the indexes from a row on, and returns the first row whose key is not in the first slot that is tried. */
    private int findAtHome(int from, int count) {
        for (int row = from; row < count; row++) {
            int slot = homeOf(keys[row]);
            if (slotKeys[slot] != keys[row] || slotEntries[slot] == 0) {
                return row;
            }
            indexes[row] = slotEntries[slot] - 1;
        }
        return count;
    }

    private int homeOf(long key) {
        return (int) ((key * SCRAMBLER) >>> Long.numberOfLeadingZeros(slotEntries.length - 1));
    }

    private int slotOf(long key) {
        int mask = slotEntries.length - 1;
        int slot = homeOf(key);
        while (slotEntries[slot] != 0 && slotKeys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void insert(long key, int entry) {
        if (entry * (slotEntries.length < sparseSlots ? SLOTS_PER_ENTRY_IF_SPARSE : 2) > slotEntries.length) {
            long[] oldKeys = slotKeys;
            int[] oldEntries = slotEntries;
            slotKeys = new long[2 * oldKeys.length];
            slotEntries = new int[slotKeys.length];
            for (int slot = 0; slot < oldKeys.length; slot++) {
                if (oldEntries[slot] != 0) {
                    insert(oldKeys[slot], oldEntries[slot]);
                }
            }
        }
        int slot = slotOf(key);
        slotKeys[slot] = key;
        slotEntries[slot] = entry;
    }

    /** Two long texts with one key are so rare that they simply end the dictionary. */
    private boolean matchEntries(StringColumn values) {
        StringColumn known = (StringColumn) entries.column();
        for (int row = 0; row < values.size(); row++) {
            int index = indexes[row];
            boolean isKnown = index < known.size();
            if (DictionaryKeys.isHash(keys[row])
                    && values.compare(row, isKnown ? known : values, isKnown ? index : newRows[index - known.size()])
                            != 0) {
                return false;
            }
        }
        return true;
    }
}
