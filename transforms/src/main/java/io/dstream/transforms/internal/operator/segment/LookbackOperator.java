package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.internal.Scratch;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.transforms.internal.operator.OpenSegment;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a {@link LookbackStep}. In its turn a lane only takes a copy of the last few rows before its own, and leaves its last. */
final class LookbackOperator extends BaseOperator {
    private final Supplier<List<LookbackColumn>> newLookbacks;
    private final Projection output;
    private final BitSet wanted;
    private final OpenSegment open = new OpenSegment();

    /** For each column, as many of the latest rows as it looks back. A lane swaps them for buffers of its own. */
    private ColumnBuffer[] latestRows = {};

    LookbackOperator(Supplier<List<LookbackColumn>> newLookbacks, Projection output, BitSet wanted) {
        super(output.schema(), 1);
        this.newLookbacks = newLookbacks;
        this.output = output;
        this.wanted = wanted;
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new LookbackLane(morsel);
    }

    @Override
    public void rewind() {
        open.forget();
        latestRows = new ColumnBuffer[0];
    }

    private final class LookbackLane implements Lane {
        private final Morsel morsel;
        private final List<LookbackColumn> lookbacks = newLookbacks.get();
        private final ChunkBuffer kept = new ChunkBuffer(schema(), wanted);
        private final int highestOrder;
        private ColumnBuffer[] rowsBefore = {};
        private Chunk chunk = Chunk.of(Schema.of());
        private long[] depths = {};
        private long firstDepth;
        private int[] deepEnough = {};

        LookbackLane(Morsel morsel) {
            int highest = 0;
            for (LookbackColumn lookback : lookbacks) {
                highest = Math.max(highest, lookback.order);
            }
            this.morsel = morsel;
            this.highestOrder = highest;
        }

        @Override
        public void prepare(Chunk rows) {
            chunk = rows;
            depths = Scratch.atLeast(depths, rows.size());
            findDepths(rows.schema().isSegmented() ? rows.segments() : null, rows.size(), depths);
        }

        /** Counts how many rows of its own segment come before each row of a chunk. */
        private static void findDepths(@Nullable LongColumn segments, int size, long[] depths) {
            long depth = 0;
            long last = 0;
            for (int row = 0; row < size; row++) {
                long number = segments == null ? 0 : segments.raw(row);
                depth = number == last ? depth : 0;
                depths[row] = depth++;
                last = number;
            }
        }

        @Override
        public void takeTurn(int turn) {
            firstDepth = open.pass(chunk);
            ColumnBuffer[] spare = orNew(rowsBefore);
            rowsBefore = orNew(latestRows);
            for (int index = 0; index < spare.length; index++) {
                Column column = chunk.column(lookbacks.get(index).position);
                int own = Math.min(lookbacks.get(index).order, column.size());
                int held = rowsBefore[index].size();
                int earlier = Math.min(lookbacks.get(index).order - own, held);
                spare[index].clear();
                spare[index].append(rowsBefore[index].column(), held - earlier, held);
                spare[index].append(column, column.size() - own, column.size());
            }
            latestRows = spare;
        }

        private ColumnBuffer[] orNew(ColumnBuffer[] buffers) {
            if (buffers.length > 0) {
                return buffers;
            }
            ColumnBuffer[] made = new ColumnBuffer[lookbacks.size()];
            for (int index = 0; index < made.length; index++) {
                made[index] = ColumnBuffer.of(
                        chunk.column(lookbacks.get(index).position).type());
            }
            return made;
        }

        @Override
        public Chunk output() {
            // Deeper rows are deep enough as they are.
            for (int row = 0; row < Math.min(highestOrder, chunk.size()) && depths[row] >= row; row++) {
                depths[row] += firstDepth;
            }
            List<Column> results = new ArrayList<>();
            int goodRows = chunk.size();
            for (int index = 0; index < rowsBefore.length; index++) {
                LookbackColumn lookback = lookbacks.get(index);
                lookback.resumeAfter(rowsBefore[index].column());
                Column column = chunk.column(lookback.position);
                int overflow = lookback.apply(column, depths, results);
                if (overflow < goodRows) {
                    goodRows = overflow;
                    failForOverflow(overflow, column, lookback.results.get(0));
                }
            }
            Chunk all = output.apply(chunk, results.toArray(new Column[0]));
            int count = select(goodRows);
            return count == all.size() ? all : kept.gather(all, deepEnough, count);
        }

        private int select(int rows) {
            deepEnough = Scratch.atLeast(deepEnough, rows);
            int count = 0;
            for (int row = 0; row < rows; row++) {
                deepEnough[count] = row;
                count += (int) ((highestOrder - 1 - depths[row]) >>> (Long.SIZE - 1));
            }
            return count;
        }

        private void failForOverflow(int row, Column column, Field result) {
            String problem = DifferenceColumn.describeOverflow(column, row, result.type());
            morsel.failAt(row, number -> RowException.inColumn(number, result.name(), problem));
        }
    }
}
