package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.partition.RowSplitter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

/**
 * Values of many groups in a temporary file. They come back in parts, each with the values of some consecutive groups in the order
 * in which they were added. A part fits in memory, or else has only one group.
 */
final class SpilledValues {
    static final int GROUP = 0;
    static final int VALUE = 1;

    private final Schema schema;
    private final GroupMemory memory;
    private final IntToLongFunction bytesOfGroup;
    private final Consumer<Part> loader;
    private final PartitionedRows all;

    /** The parts that are yet to be read or divided, the first on top. */
    private final Deque<Part> parts = new ArrayDeque<>();

    private final GroupedRows rows = new GroupedRows();
    private int[] groupOfRow = {};
    private int loadedEnd;

    /** The values of the groups from one up to another, as a partition of a file, which it closes if it is the last. */
    record Part(int from, int to, PartitionedRows file, int partition, boolean isLast) {
        /** Reads its chunks of groups and values. */
        void forEachChunk(Consumer<Chunk> action) {
            try (Dstream chunks = file.read(partition)) {
                while (chunks.next()) {
                    action.accept(chunks.chunk());
                }
            }
        }
    }

    /** Takes what each group needs in memory, and what loads a part in place of the one before. */
    SpilledValues(Type values, GroupMemory memory, IntToLongFunction bytesOfGroup, Consumer<Part> loader) {
        this.schema = Schema.of(new Field("group", Type.INT64), new Field("value", values));
        this.memory = memory;
        this.bytesOfGroup = bytesOfGroup;
        this.loader = loader;
        this.all = newFile(1);
    }

    private PartitionedRows newFile(int partitions) {
        return memory.own(new PartitionedRows(schema, Request.allColumns(schema), partitions, memory.run()));
    }

    /** Appends values with their groups. */
    void add(LongColumn groups, Column values) {
        all.add(0, Chunk.of(schema, groups, values));
    }

    /** Does the same for what some buffers hold, and empties them. */
    void addAndClear(LongColumnBuffer groups, ColumnBuffer values) {
        add(groups.column(), values.column());
        groups.clear();
        values.clear();
    }

    /** Frees the memory of the latest values. */
    void flush() {
        all.flush();
    }

    /** Hears that all values of so many groups have been added. */
    void complete(int groups) {
        flush();
        parts.push(new Part(0, groups, all, 0, true));
    }

    /** Loads the next part unless a group is in the present one, and returns the first later group that is not loaded. */
    int load(int group) {
        if (group >= loadedEnd) {
            Part part = next();
            loader.accept(part);
            done(part);
            loadedEnd = part.to;
        }
        return loadedEnd;
    }

    private Part next() {
        while (true) {
            Part part = parts.pop();
            long bytes = 0;
            for (int group = part.from; group < part.to; group++) {
                bytes += bytesOfGroup.applyAsLong(group);
            }
            if (bytes <= memory.workingRoom() || part.to - part.from <= 1) {
                return part;
            }
            int count = (int) Math.min(memory.fanOut(schema.size()), 2 * bytes / Math.max(memory.workingRoom(), 1));
            divide(part, evenBounds(part, bytes, Math.max(count, 2)));
            done(part);
        }
    }

    private void done(Part part) {
        if (part.isLast) {
            memory.close(part.file);
        }
    }

    /** Returns where each of at least two ranges of groups starts, and then where the last ends. */
    private int[] evenBounds(Part part, long bytes, int most) {
        int[] bounds = new int[most + 1];
        bounds[0] = part.from;
        int count = 1;
        long soFar = 0;
        for (int group = part.from; group < part.to && count < most; group++) {
            soFar += bytesOfGroup.applyAsLong(group);
            if (soFar > bytes / most * count && group > part.from) {
                bounds[count++] = group;
            }
        }
        bounds[count] = part.to;
        return Arrays.copyOf(bounds, count + 1);
    }

    private void divide(Part part, int[] bounds) {
        int count = bounds.length - 1;
        PartitionedRows file = newFile(count);
        RowSplitter splitter = file.newSplitter();
        part.forEachChunk(values -> {
            int[] partitions = groupsOf(values).groups;
            for (int row = 0; row < values.size(); row++) {
                int found = Arrays.binarySearch(bounds, partitions[row]);
                partitions[row] = found >= 0 ? found : -found - 2;
            }
            splitter.split(values, partitions);
            splitter.takeAllTurns();
        });
        file.flush();
        for (int partition = count - 1; partition >= 0; partition--) {
            parts.push(new Part(bounds[partition], bounds[partition + 1], file, partition, partition == count - 1));
        }
    }

    /** Returns the rows of a chunk that was read, with their groups, valid until the next call. */
    GroupedRows groupsOf(Chunk values) {
        if (groupOfRow.length < values.size()) {
            groupOfRow = new int[values.size() + values.size() / 4];
        }
        LongColumn groups = (LongColumn) values.column(GROUP);
        for (int row = 0; row < values.size(); row++) {
            groupOfRow[row] = (int) groups.raw(row);
        }
        return rows.ofAll(values.size(), groupOfRow, 0, 0);
    }
}
