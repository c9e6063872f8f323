package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.Scratch;
import java.util.Arrays;

/** Byte ranges as a list of entries, which are the rows themselves or, if many repeat, a dictionary for them. */
final class BytesCodec {
    private static final int PLAIN = 0;
    private static final int DICTIONARY = 1;

    /** Text that collides more often than this for each row is stored plain, so that writing stays linear. */
    private static final int PROBES_PER_ROW = 8;

    /** A larger dictionary saves later steps too little to be worth its copy. */
    private static final int KEPT_BYTES_PER_ROW = 4;

    private final LongCodec longs;
    private final NullMask nulls;
    private final ScratchBuffer entries = new ScratchBuffer();
    private final ScratchBuffer lengths = new ScratchBuffer();
    private final ScratchBuffer codes = new ScratchBuffer();
    private final ScratchBuffer hashTable = new ScratchBuffer();
    private int[] narrowCodes = {};

    BytesCodec(LongCodec longs, NullMask nulls) {
        this.longs = longs;
        this.nulls = nulls;
    }

    /** Writes the values of the column whose nulls the mask has taken. */
    void write(StringColumn column, Output out) {
        int rows = column.size();
        long[] entryRows = entries.longs(rows);
        long[] rowCodes = codes.longs(rows);
        int distinct = findDistinct(column, entryRows, rowCodes);
        if (distinct > 0) {
            out.writeByte(DICTIONARY);
            out.writeVarInt(distinct, true);
            writeEntries(column, entryRows, distinct, out);
            nulls.level(rowCodes);
            longs.write(rowCodes, rows, out);
        } else {
            for (int row = 0; row < rows; row++) {
                entryRows[row] = row;
            }
            out.writeByte(PLAIN);
            writeEntries(column, entryRows, rows, out);
        }
    }

    /** Finds the first row of each value and the code of each row. Returns how many values, or 0 for no dictionary. */
    private int findDistinct(StringColumn column, long[] firstRows, long[] rowCodes) {
        int rows = column.size();
        int mask = Integer.highestOneBit(rows + 1) * 2 - 1;
        long[] table = hashTable.longs(mask + 1);
        Arrays.fill(table, 0, mask + 1, -1);
        long probesLeft = (long) rows * PROBES_PER_ROW;
        int distinct = 0;
        for (int row = 0; row < rows; row++) {
            if (column.isNull(row)) {
                continue;
            }
            int slot = hash(column.bytes(), column.start(row), column.end(row)) & mask;
            while (table[slot] >= 0 && !column.sameKey(row, column, (int) firstRows[(int) table[slot]])) {
                slot = (slot + 1) & mask;
                probesLeft--;
            }
            if (table[slot] < 0) {
                firstRows[distinct] = row;
                table[slot] = distinct++;
            }
            if (distinct > rows / 2 || probesLeft < 0) {
                return 0;
            }
            rowCodes[row] = table[slot];
        }
        return distinct;
    }

    private static int hash(byte[] bytes, int start, int end) {
        long hash = 0;
        for (int position = start; position < end; position++) {
            hash = hash * 257 + bytes[position];
        }
        return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 40);
    }

    private void writeEntries(StringColumn column, long[] entryRows, int count, Output out) {
        long[] sizes = lengths.longs(count);
        for (int entry = 0; entry < count; entry++) {
            sizes[entry] = length(column, (int) entryRows[entry]);
        }
        longs.write(sizes, count, out);
        for (int entry = 0; entry < count; entry++) {
            int row = (int) entryRows[entry];
            out.writeBytes(column.bytes(), column.start(row), length(column, row));
        }
    }

    private static int length(StringColumn column, int row) {
        return column.isNull(row) ? 0 : column.end(row) - column.start(row);
    }

    /** Makes the rows point into the input's array, or into a copy of a small dictionary, whose codes they keep. */
    void read(Input in, StringColumnBuffer column, int rows) {
        int encoding = in.readByte();
        CorruptDataException.unless(encoding == PLAIN || encoding == DICTIONARY, "an encoding is unknown");
        if (encoding == PLAIN) {
            readEntries(in, column, rows);
            return;
        }
        StringColumnBuffer dictionary = new StringColumnBuffer(column.type());
        readEntries(in, dictionary, CorruptDataException.readCount(in, rows));
        readCodes(in, rows, dictionary.size());
        StringColumn values = dictionary.column();
        if (values.byteSize(0, values.size()) <= (long) rows * KEPT_BYTES_PER_ROW) {
            // Later steps may remember a dictionary, and the input's array is used again.
            column.lookUp((StringColumn) values.copy(), narrowCodes, rows);
        } else {
            column.gather(values, narrowCodes, rows);
        }
    }

    private void readEntries(Input in, StringColumnBuffer into, int count) {
        long[] bounds = readBounds(in, count);
        into.borrow(in.getBuffer(), count);
        for (int entry = 0; entry < count; entry++) {
            into.set(entry, (int) bounds[entry], (int) bounds[entry + 1]);
        }
    }

    private void readCodes(Input in, int rows, int entryCount) {
        long[] rowCodes = codes.longs(rows);
        longs.read(in, rowCodes, rows);
        narrowCodes = Scratch.atLeast(narrowCodes, rows);
        long signs = 0;
        for (int row = 0; row < rows; row++) {
            signs |= rowCodes[row] | (entryCount - 1 - rowCodes[row]);
            narrowCodes[row] = (int) rowCodes[row];
        }
        CorruptDataException.unless(signs >= 0, "a dictionary code is out of range");
    }

    /** Returns where each entry starts, and then where the last one ends. */
    private long[] readBounds(Input in, int count) {
        long[] bounds = lengths.longs(count + 1);
        longs.read(in, bounds, count);
        for (int entry = 0; entry < count; entry++) {
            bounds[entry] = CorruptDataException.claim(in, bounds[entry]);
        }
        bounds[count] = in.position();
        return bounds;
    }
}
