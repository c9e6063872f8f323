package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyDecoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.function.aggregate.GroupStates;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Groups in memory, numbered in order of first appearance: their keys and the states of their aggregates. */
final class Groups {
    final KeyHashTable keys;
    final GroupStates states;

    private final GroupLayout layout;

    /** For each decoded key of floats, the groups whose first row has -0.0, which the table does not tell from 0.0. */
    private final @Nullable BitSet[] negativeZeros;

    /** Creates an empty set, for one of so many partitions. */
    Groups(GroupLayout layout, GroupMemory memory, int partitions) {
        this.layout = layout;
        this.keys = new KeyHashTable(memory.run(), partitions).deferringIndex();
        this.states = layout.newStates(memory);
        this.negativeZeros = new BitSet[layout.decodedKeys.length];
        for (int index = 0; index < negativeZeros.length; index++) {
            negativeZeros[index] =
                    layout.rows.field(layout.decodedKeys[index]).type().isFloat() ? new BitSet() : null;
        }
    }

    int size() {
        return states.size();
    }

    /** Gives the rows of a partition their groups, adding the keys that are new, and returns them in an object that is lent. */
    GroupedRows group(HashedKeys hashed, int partition, GroupedRows rows) {
        int before = keys.size();
        int[] numbers = keys.add(hashed, partition);
        return rows.ofList(hashed.rows(), hashed.start(partition), hashed.end(partition), numbers, before, keys.size());
    }

    /** Adds some rows of a chunk to their groups. */
    void add(Chunk rows, GroupedRows grouped) {
        noteNegativeZeros(rows, grouped);
        states.add(rows, grouped);
    }

    /** Takes in some groups of others, as {@link GroupStates#merge} does. */
    void merge(Groups other, Chunk firstRows, GroupedRows partials) {
        noteNegativeZeros(firstRows, partials);
        states.merge(other.states, firstRows, partials);
    }

    private void noteNegativeZeros(Chunk rows, GroupedRows grouped) {
        for (int index = 0; index < negativeZeros.length; index++) {
            BitSet groups = negativeZeros[index];
            if (groups != null) {
                noteNegativeZeros((DoubleColumn) rows.column(layout.decodedKeys[index]), grouped, groups);
            }
        }
    }

    private void noteNegativeZeros(DoubleColumn key, GroupedRows grouped, BitSet groups) {
        int[] firstRows = grouped.firstRows();
        for (int index = 0; index < grouped.newGroups(); index++) {
            if (Double.doubleToRawLongBits(key.raw(firstRows[index])) == Long.MIN_VALUE) {
                groups.set(size() + index);
            }
        }
    }

    /** Returns the memory that they must keep, with room to grow. */
    long fixedBytes() {
        long bytes = keys.bytes() + states.fixedBytes();
        for (BitSet groups : negativeZeros) {
            bytes += groups == null ? 0 : groups.size() / Byte.SIZE;
        }
        return bytes;
    }

    /** Returns the memory that the totals of some groups take in the columns that have no fixed width. */
    long resultBytes(int from, int to) {
        return states.resultBytes(from, to) + (layout.decodedKeys.length == 0 ? 0 : keys.bytes(from, to));
    }

    /** Appends the totals of the groups from one up to another, without their first rows. */
    void appendTotals(int from, int to, KeyDecoder decoder, TotalsBuffer out) {
        if (layout.decodedKeys.length > 0) {
            decoder.load(keys, from, to);
        }
        for (int index = 0; index < negativeZeros.length; index++) {
            ColumnBuffer column = out.column(layout.decodedKeys[index]);
            BitSet groups = negativeZeros[index];
            if (groups == null) {
                decoder.appendColumn(column);
            } else {
                decoder.appendFloats((DoubleColumnBuffer) column, groups);
            }
        }
        states.appendResults(from, to, out);
    }

    void clear() {
        keys.clear();
        states.clear();
        for (BitSet groups : negativeZeros) {
            if (groups != null) {
                groups.clear();
            }
        }
    }
}
