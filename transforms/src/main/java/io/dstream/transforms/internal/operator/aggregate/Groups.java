package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyDecoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.function.aggregate.GroupStates;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;

/** Groups in memory, numbered in order of first appearance: their keys and the states of their aggregates. */
final class Groups {
    final KeyHashTable keys;
    final GroupStates states;

    private final GroupLayout layout;

    /** Creates an empty set, for one of so many partitions. */
    Groups(GroupLayout layout, GroupMemory memory, int partitions) {
        this.layout = layout;
        this.keys = new KeyHashTable(memory.run(), partitions);
        this.states = layout.newStates(memory);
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

    /** Returns the memory that the totals of some groups take in the columns that have no fixed width. */
    long resultBytes(int from, int to) {
        return states.resultBytes(from, to) + (layout.decodedKeys.isEmpty() ? 0 : keys.bytes(from, to));
    }

    /** Appends the totals of the groups from one up to another, without their first rows. */
    void appendTotals(int from, int to, KeyDecoder decoder, TotalsBuffer out) {
        if (!layout.decodedKeys.isEmpty()) {
            decoder.load(keys, from, to);
            for (int key = layout.keys[0]; key < layout.decodedKeys.length(); key++) {
                if (layout.decodedKeys.get(key)) {
                    decoder.appendColumn(out.column(key));
                } else {
                    decoder.skipFloats();
                }
            }
        }
        states.appendResults(from, to, out);
    }

    void clear() {
        keys.clear();
        states.clear();
    }
}
