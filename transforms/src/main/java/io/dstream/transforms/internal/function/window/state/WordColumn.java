package io.dstream.transforms.internal.function.window.state;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.Scratch;
import java.util.Arrays;

/**
 * A column of a chunk as one long for each row, in the order in which kernels take the rows, so that a kernel is written once for
 * all types. A float is its bits. Text, a wide decimal, a list or a record is a handle: its row in some column.
 */
public final class WordColumn {
    private static final int MIXER = 0x9E3779B9;

    public final Type type;
    public long[] words = {};
    public boolean[] nulls = {};

    /** What {@link #load} was given. */
    private Column source;

    private int[] rows = {};
    private final ColumnBuffer output;

    // The values that the handles of results stand for, and room for choosing among values.
    private final ColumnBuffer kept;
    private final ColumnBuffer chosen;
    private int[] picks = {};

    /** A hash table of the handles among the picks, each as its place there plus one. */
    private int[] slots = {};

    public WordColumn(Type type) {
        this.type = type;
        this.output = ColumnBuffer.of(type);
        this.kept = hasHandles(type) ? ColumnBuffer.of(type) : output;
        this.chosen = hasHandles(type) ? ColumnBuffer.of(type) : output;
        this.source = output.column();
    }

    /** Tells whether the values of a type are too long for a word. */
    public static boolean hasHandles(Type type) {
        return type.isNested() || type.isHeldAsBytes();
    }

    /** Makes room for some rows, and forgets those that it had. */
    public void reset(int size) {
        if (words.length < size) {
            words = new long[size + size / 4];
            nulls = new boolean[words.length];
        }
        kept.clear();
    }

    /** Takes all rows of a column, in a given order. */
    public void load(Column column, int[] order) {
        int size = column.size();
        reset(size);
        source = column;
        rows = order;
        if (column instanceof LongColumn longs) {
            loadLongs(longs, order, words, size);
        } else if (column instanceof DoubleColumn floats) {
            loadFloats(floats, order, words, size);
        } else {
            Arrays.setAll(words, index -> index < size ? order[index] : 0);
        }
        if (column.mayHaveNulls()) {
            loadNulls(column, order, nulls, size);
        } else {
            Arrays.fill(nulls, 0, size, false);
        }
    }

    private static void loadLongs(LongColumn column, int[] order, long[] words, int size) {
        for (int index = 0; index < size; index++) {
            words[index] = column.raw(order[index]);
        }
    }

    private static void loadFloats(DoubleColumn column, int[] order, long[] words, int size) {
        for (int index = 0; index < size; index++) {
            words[index] = Double.doubleToRawLongBits(column.raw(order[index]));
        }
    }

    private static void loadNulls(Column column, int[] order, boolean[] nulls, int size) {
        for (int index = 0; index < size; index++) {
            nulls[index] = column.isNull(order[index]);
        }
    }

    /** Returns the column that was loaded. */
    public Column source() {
        return source;
    }

    /** Returns the row of that column that a word is of. */
    public int rowOf(int index) {
        return rows[index];
    }

    /** Returns one of the loaded values, for a message. */
    public String text(int index) {
        return source.text(rows[index]);
    }

    /** Returns a range of the loaded values that have handles, valid until the next call. */
    Column values(int from, int to) {
        chosen.gather(source, Arrays.copyOfRange(rows, from, to), to - from);
        return chosen.column();
    }

    /**
     * Copies the values of a range of results, whose handles are rows of a column that is about to change. Each is copied once, since
     * a long text may be the result of every row.
     */
    void keep(Column values, int from, int to) {
        int[] present = picks(to - from);
        int length = 4 * Integer.highestOneBit(Math.max(to - from, 1));
        slots = slots.length < length ? new int[length] : slots;
        Arrays.fill(slots, 0, length, 0);
        int count = 0;
        for (int index = from; index < to; index++) {
            if (!nulls[index]) {
                int slot = slotOf((int) words[index], length - 1);
                if (slots[slot] == 0) {
                    present[count++] = (int) words[index];
                    slots[slot] = count;
                }
                words[index] = kept.size() + slots[slot] - 1L;
            }
        }
        chosen.gather(values, present, count);
        kept.append(chosen.column(), 0, count);
    }

    private int slotOf(int handle, int mask) {
        int slot = (handle * MIXER) >>> Integer.numberOfLeadingZeros(mask);
        while (slots[slot] != 0 && picks[slots[slot] - 1] != handle) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int[] picks(int count) {
        picks = Scratch.atLeast(picks, count);
        return picks;
    }

    /** Returns results as a column, each in the row that it was worked out for. */
    public Column toColumn(int[] order, int size) {
        if (output instanceof LongColumnBuffer longs) {
            storeLongs(words, order, longs.resize(size), size);
        } else if (output instanceof DoubleColumnBuffer floats) {
            storeFloats(words, order, floats.resize(size), size);
        } else {
            storeValues(order, size);
        }
        storeNulls(order, size);
        return output.column();
    }

    private static void storeLongs(long[] words, int[] order, long[] values, int size) {
        for (int index = 0; index < size; index++) {
            values[order[index]] = words[index];
        }
    }

    private static void storeFloats(long[] words, int[] order, double[] values, int size) {
        for (int index = 0; index < size; index++) {
            values[order[index]] = Double.longBitsToDouble(words[index]);
        }
    }

    private void storeValues(int[] order, int size) {
        int[] places = picks(size);
        for (int index = 0; index < size; index++) {
            places[order[index]] = nulls[index] ? kept.size() : (int) words[index];
        }
        kept.appendNull();
        output.gather(kept.column(), places, size);
    }

    private void storeNulls(int[] order, int size) {
        for (int index = 0; index < size; index++) {
            if (nulls[index]) {
                output.setNull(order[index]);
            }
        }
    }
}
