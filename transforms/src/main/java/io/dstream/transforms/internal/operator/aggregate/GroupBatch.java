package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Schema;
import io.dstream.internal.hash.FewKeys;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;

/**
 * Rows on their way into {@link GroupTable}s, with all the work that can be done before a turn. If they have few groups, they are
 * reduced to a partial state for each. That depends on the rows alone, so sums of floats are the same in every run.
 */
final class GroupBatch {
    /** With fewer rows in each group, merging would cost more than it saves. */
    private static final int ROWS_WORTH_MERGING = 16;

    final GroupedRows grouped = new GroupedRows();

    private final GroupLayout layout;
    private final int partitions;
    private final HashedKeys keys;
    private final FewKeys fewKeys;
    private final Groups partial;
    private final GroupedRows ofPartial = new GroupedRows();
    private final ChunkBuffer firstRowsBuffer;
    private final HashedKeys firstKeys;
    private Chunk rows = Chunk.of(Schema.of());
    private Chunk firstRows = rows;
    private boolean isReduced;
    private boolean isEncoded;
    private boolean isPartitioned;
    private boolean mayReduce;

    GroupBatch(GroupLayout layout, GroupMemory memory, int partitions) {
        this.layout = layout;
        this.partitions = partitions;
        this.keys = new HashedKeys(layout.keys);
        this.fewKeys = new FewKeys(layout.keys);
        this.partial = new Groups(layout, memory, 1);
        this.firstRowsBuffer = new ChunkBuffer(layout.rows);
        this.firstKeys = new HashedKeys(layout.keys);
        this.mayReduce = layout.mayReduce() && partial.states.canMerge();
    }

    /** Has all rows added one by one. */
    GroupBatch neverReduced() {
        mayReduce = false;
        return this;
    }

    /** Takes some rows, at least one, which must stay valid until every partition has had them. */
    void prepare(Chunk newRows) {
        rows = newRows;
        isPartitioned = false;
        isEncoded = false;
        isReduced = mayReduce && rows.size() >= ROWS_WORTH_MERGING && reduce();
        if (!isReduced && layout.keys.length > 0) {
            keys();
        }
    }

    private boolean reduce() {
        partial.clear();
        if (layout.keys.length == 0) {
            ofPartial.ofOneGroup(rows.size(), 0, 0);
            takeFirstRows();
        } else if (!groupFewKeys()) {
            return false;
        }
        partial.states.add(rows, ofPartial);
        firstKeys.partition(partitions);
        return partial.states.canMerge();
    }

    /** Gives each row its partial group, unless there are too many, and tells whether it did. */
    private boolean groupFewKeys() {
        int most = rows.size() / ROWS_WORTH_MERGING;
        int count = fewKeys.number(rows, most);
        if (count > most) {
            return false;
        }
        if (count != FewKeys.UNSUITED) {
            ofPartial.ofPartialGroups(rows.size(), fewKeys.numbers(), fewKeys.firstRows(), count);
            takeFirstRows();
            // A key with two numbers would divide its group, whose rows would then be merged out of order.
            if (!fewKeys.mayRepeat() || areFirstKeysDistinct()) {
                return true;
            }
        }
        if (!hasFewKeys(most)) {
            return false;
        }
        int[] ownFirstRows = grouped.ofAll(rows.size(), keys.numbers(), 0, partial.keys.size())
                .firstRows();
        ofPartial.ofPartialGroups(rows.size(), keys.numbers(), ownFirstRows, partial.keys.size());
        takeFirstRows();
        return true;
    }

    private void takeFirstRows() {
        firstRows = firstRowsBuffer.gather(rows, ofPartial.firstRows(), ofPartial.newGroups());
        firstKeys.encode(firstRows);
    }

    private boolean areFirstKeysDistinct() {
        partial.keys.add(firstKeys.partition(1), 0);
        return partial.keys.size() == firstKeys.size();
    }

    private boolean hasFewKeys(int most) {
        partial.keys.clear();
        encodedKeys().partition(1);
        for (int from = 0; from < rows.size(); from += FewKeys.STRIP) {
            partial.keys.add(keys, from, Math.min(from + FewKeys.STRIP, rows.size()));
            if (partial.keys.size() > FewKeys.mostAfterStrip(from, most)) {
                return false;
            }
        }
        return true;
    }

    Chunk rows() {
        return rows;
    }

    /** Returns the keys of all rows, by partition. */
    HashedKeys keys() {
        if (!isPartitioned) {
            encodedKeys().partition(partitions);
            isPartitioned = true;
        }
        return keys;
    }

    private HashedKeys encodedKeys() {
        if (!isEncoded) {
            keys.encode(rows);
            isEncoded = true;
        }
        return keys;
    }

    boolean isReduced() {
        return isReduced;
    }

    /** Tells whether any row is of a partition. */
    boolean has(int partition) {
        HashedKeys some = isReduced ? firstKeys : keys;
        return some.start(partition) < some.end(partition);
    }

    /** Merges the partial groups of a partition into others, and returns them by their numbers here. */
    GroupedRows mergeInto(Groups target, int partition) {
        target.merge(partial, firstRows, target.group(firstKeys, partition, grouped));
        return grouped;
    }

    /** Returns the first row of a partial group. */
    int firstRowOf(int group) {
        return ofPartial.firstRows()[group];
    }
}
