package io.dstream.internal.partition;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import java.util.Arrays;

/** Divides the rows of a morsel in parallel, and adds them to {@link PartitionedRows} in turns. It belongs to one lane. */
public final class RowSplitter {
    private final Partition[] partitions;
    private final int turns;
    private final ChunkBuffer buffer;
    private final int[] starts;
    private int[] order = {};
    private Chunk grouped;

    RowSplitter(PageWriter writer, Partition[] partitions, int turns) {
        this.partitions = partitions;
        this.turns = turns;
        this.buffer = new ChunkBuffer(writer.schema, writer.columns);
        this.starts = new int[partitions.length + 1];
        this.grouped = buffer.chunk();
    }

    /** Takes rows, which must stay valid until the last turn, and the partition of each, or -1 to leave it out. */
    public void split(Chunk rows, int[] partitionOfRow) {
        if (order.length < rows.size()) {
            order = new int[rows.size() + rows.size() / 4];
        }
        Arrays.fill(starts, 0);
        for (int row = 0; row < rows.size(); row++) {
            starts[partitionOfRow[row] + 1]++;
        }
        // The rows that are left out go last.
        int leftOut = starts[0];
        int start = 0;
        for (int index = 1; index <= partitions.length; index++) {
            start += starts[index];
            starts[index] = start - starts[index];
        }
        starts[0] = start;
        for (int row = 0; row < rows.size(); row++) {
            order[starts[partitionOfRow[row] + 1]++] = row;
        }
        starts[0] = 0;
        grouped = buffer.gather(rows, order, rows.size() - leftOut);
    }

    public void takeTurn(int turn) {
        for (int partition = turn; partition < partitions.length; partition += turns) {
            partitions[partition].add(grouped, starts[partition], starts[partition + 1]);
        }
    }

    /** Does the same for all turns, where no other lane is at work. */
    public void takeAllTurns() {
        for (int turn = 0; turn < turns; turn++) {
            takeTurn(turn);
        }
    }
}
