package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.row.RowFormat;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds a column that tells whether each row is the first with its key, with a table and a turn for each partition of the keys.
 *
 * <p>Once a table is full, the keys for which it has no place are spilled, and their rows are marked as undecided. A
 * {@link DeferredMarksOperator} holds those rows back until the end.
 */
public final class MarkDistinctOperator implements MorselOperator {
    static final long REPEAT = 0;
    static final long FIRST = 1;

    /** Where the marks are among its columns. Any after that are absent. */
    final int markPosition;

    private final Schema schema;
    private final int[] positions;
    private final int[] boundaries;
    private final GroupLayout layout;
    private final GroupMemory memory;
    private final Partition[] partitions;

    /** Creates one whose marks are a new last column. */
    MarkDistinctOperator(Schema input, int[] keys, Run run) {
        this(input, keys, new int[0], withMarks(input, 1), input.size(), run);
    }

    /**
     * Takes columns as {@link SortKey} counts them. Several in a row can share one output schema, and each fill a column of it.
     *
     * @param boundaries columns of the key whose values never come back once they have changed, so that keys can be forgotten
     */
    MarkDistinctOperator(Schema input, int[] keys, int[] boundaries, Schema output, int markPosition, Run run) {
        List<Field> fields = new ArrayList<>();
        for (int position : keys) {
            fields.add(new Field(
                    "key " + fields.size(),
                    position == input.size()
                            ? Type.INT64
                            : input.field(position).type()));
        }
        this.schema = output;
        this.markPosition = markPosition;
        this.positions = keys;
        this.boundaries = boundaries;
        this.layout = GroupLayout.ofFirstRows(Schema.of(fields), run);
        this.memory = GroupMemory.ofPartitions(run);
        this.partitions = new Partition[memory.tables()];
        rewind();
    }

    /** Returns a stream, of which some columns are present, with one more, which is 1 in the first row with each key and else 0. */
    public static Dstream open(Dstream rows, int[] keys, BitSet present, Run run) {
        return DeferredMarksOperator.marking(rows, new MarkDistinctOperator(rows.schema(), keys, run), present, run);
    }

    /** Returns the marks of a chunk of a stream that {@link #open} gave. */
    public static LongColumn marks(Chunk chunk) {
        return (LongColumn) chunk.column(chunk.schema().size() - 1);
    }

    /** Returns some columns, followed by so many of marks. */
    static Schema withMarks(Schema input, int count) {
        Schema.Builder marked = input.toBuilder();
        for (int index = 0; index < count; index++) {
            marked.put(new Field(ColumnNames.unused(input, "(first " + index + ")"), Type.INT64));
        }
        return marked.build();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int turns() {
        return partitions.length;
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new MarkingLane();
    }

    /**
     * Frees the tables, and returns in order the numbers of the undecided rows that are the first with their keys. The mark of such
     * a row is its number with all bits flipped.
     */
    Dstream spilledFirstRows() {
        List<GroupOverflow> overflows = new ArrayList<>();
        for (Partition partition : partitions) {
            if (partition.overflow != null) {
                partition.overflow.complete();
                overflows.add(partition.overflow);
            }
        }
        return GroupOverflow.merge(List.of(), overflows, layout, memory);
    }

    /** Later steps can use the memory. */
    @Override
    public @Nullable Dstream finish() {
        for (Partition partition : partitions) {
            partition.table.clear();
            partition.hold(0);
        }
        return null;
    }

    @Override
    public void rewind() {
        memory.clear();
        for (int partition = 0; partition < partitions.length; partition++) {
            partitions[partition] = new Partition();
        }
    }

    @Override
    public void close() {
        rewind();
    }

    private final class Partition {
        final KeySet table = new KeySet(memory.run(), partitions.length);

        @Nullable
        GroupOverflow overflow;

        long rowsBefore;
        long heldBytes;

        /** The boundary columns of the latest row. */
        long @Nullable [] segment;

        boolean hold(long bytes) {
            long more = bytes - heldBytes;
            heldBytes = bytes;
            return memory.hold(more);
        }
    }

    private final class MarkingLane implements Lane {
        private final KeySet.Batch batch = new KeySet.Batch(layout.rows);
        private final HashedKeys keys = batch.blocks;
        private final KeyEncoder segments = KeyEncoder.of(boundaries);
        private final LongColumnBuffer buffer = new LongColumnBuffer(Type.INT64);
        private Chunk rows = Chunk.of(Schema.of());
        private Chunk keyColumns = rows;
        private long[] marks = {};
        private long @Nullable [] lastSegment;
        private int lastSegmentStart;

        @Override
        public void prepare(Chunk newRows) {
            rows = newRows;
            Column[] columns = new Column[positions.length];
            for (int key = 0; key < columns.length; key++) {
                columns[key] = RowFormat.column(rows, positions[key]);
            }
            keyColumns = Chunk.of(layout.rows, rows.size(), columns, null);
            batch.prepare(keyColumns, partitions.length);
            marks = buffer.resize(rows.size());
            if (boundaries.length > 0) {
                lastSegment = segments.encode(rows).copy(rows.size() - 1);
                lastSegmentStart = rows.size() - 1;
                while (lastSegmentStart > 0 && segments.compare(lastSegmentStart - 1, lastSegment) == 0) {
                    lastSegmentStart--;
                }
            }
        }

        @Override
        public void takeTurn(int turn) {
            Partition partition = partitions[turn];
            if (partition.overflow == null) {
                markInTable(partition, keys.start(turn), keys.end(turn));
            } else {
                markOrSpill(partition, partition.overflow, turn);
            }
            partition.rowsBefore += rows.size();
        }

        private void markInTable(Partition partition, int from, int to) {
            int start = from;
            if (lastSegment != null && !Arrays.equals(lastSegment, partition.segment)) {
                int found = Arrays.binarySearch(keys.rows(), from, to, lastSegmentStart);
                start = found >= 0 ? found : -found - 1;
                partition.table.add(batch, from, start, marks);
                partition.table.clear();
                partition.segment = lastSegment;
            }
            partition.table.add(batch, start, to, marks);
            long bytes = partition.table.bytes();
            if (!partition.hold(bytes) && bytes > memory.floor(0) && from < to) {
                partition.overflow = new GroupOverflow(layout, memory, 0);
            }
        }

        private void markOrSpill(Partition partition, GroupOverflow overflow, int turn) {
            partition.table.findBlocks(batch, turn);
            for (int index = keys.start(turn); index < keys.end(turn); index++) {
                int row = keys.rows()[index];
                marks[row] = ~(partition.rowsBefore + row);
            }
            int known = overflow.addAbsent(keyColumns, keys, turn, RowNumbers.from(partition.rowsBefore));
            partition.table.addToFound(batch, keys.start(turn), known, marks);
        }

        @Override
        public Chunk output() {
            Column[] columns = Arrays.copyOf(rows.columns(), schema.size());
            columns[markPosition] = buffer.column();
            return rows.with(schema, columns);
        }
    }
}
