package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyDecoder;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows within segments, and gives the totals of each as soon as it has ended. A segment is a stretch of rows that are equal
 * in some columns, so adjacent keys are segments too, and with no such columns the whole stream is one.
 *
 * <p>The segments that lie inside a morsel are finished in its lane. Only the first and the last take the turn, in which they join
 * the segment that is open, or follow it.
 */
final class SegmentAggregateOperator implements MorselOperator {
    private final GroupLayout layout;
    private final int[] boundaries;
    private final GroupMemory memory;
    private @Nullable GroupTable open;
    private long[] openKey = {};
    private long rowsInOpen;

    /** Takes the positions of the columns whose changes end a segment, as {@link SortKey} counts them. */
    SegmentAggregateOperator(GroupLayout layout, int[] boundaries, Run run) {
        this.layout = layout;
        this.boundaries = boundaries;
        this.memory = new GroupMemory(run, 1);
    }

    @Override
    public Schema schema() {
        return layout.totals;
    }

    @Override
    public int turns() {
        return 1;
    }

    @Override
    public boolean readsAll() {
        return boundaries.length == 0;
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new SegmentLane();
    }

    @Override
    public @Nullable Dstream finish() {
        if (open == null && boundaries.length == 0) {
            open = new GroupTable(layout, memory, 1, 0);
            open.addEmptyGroup();
        }
        if (open == null) {
            return null;
        }
        open.complete();
        return open.all();
    }

    @Override
    public void rewind() {
        open = null;
        memory.clear();
    }

    @Override
    public void close() {
        rewind();
    }

    private final class SegmentLane implements Lane {
        private final KeyEncoder segments = KeyEncoder.of(boundaries);
        private final GroupBatch first = new GroupBatch(layout, memory, 1);
        private @Nullable GroupBatch last;
        private @Nullable InnerSegments inner;

        /** Where each segment but the first starts. */
        private int[] starts = {};

        private int laterSegments;
        private boolean hasInnerTotals;

        /** The tables of the segments that the turn has ended, which are now this lane's. */
        private final Deque<GroupTable> ended = new ArrayDeque<>();

        private @Nullable Dstream endedTotals;
        private TotalsBuffer totals = new TotalsBuffer(layout.totals);
        private long totalsBytes;

        @Override
        public void prepare(Chunk rows) {
            // A pass that was cut short may have left some.
            ended.clear();
            endedTotals = null;
            laterSegments = boundaries.length == 0 ? 0 : findStarts(rows);
            hasInnerTotals = laterSegments > 1;
            first.prepare(laterSegments == 0 ? rows : rows.slice(0, starts[0]));
            if (laterSegments > 0) {
                last = last == null ? new GroupBatch(layout, memory, 1) : last;
                last.prepare(rows.slice(starts[laterSegments - 1], rows.size()));
            }
            if (hasInnerTotals) {
                inner = inner == null ? new InnerSegments() : inner;
                inner.add(rows, starts, laterSegments - 1);
            }
        }

        private int findStarts(Chunk rows) {
            starts = starts.length < rows.size() ? new int[rows.size() + rows.size() / 4] : starts;
            return segments.encode(rows).listChanges(starts);
        }

        @Override
        public void takeTurn(int turn) {
            if (open != null && boundaries.length > 0 && segments.compare(0, openKey) != 0) {
                endOpen();
            }
            addToOpen(first);
            if (laterSegments > 0) {
                endOpen();
                addToOpen(Objects.requireNonNull(last));
            }
            if (boundaries.length > 0) {
                openKey = segments.copy(segments.size() - 1);
            }
        }

        private void endOpen() {
            ended.add(Objects.requireNonNull(open));
            open = null;
        }

        private void addToOpen(GroupBatch batch) {
            if (open == null) {
                open = new GroupTable(layout, memory, 1, 0);
                rowsInOpen = 0;
            }
            open.add(batch, 0, RowNumbers.from(rowsInOpen));
            rowsInOpen += batch.rows().size();
        }

        @Override
        public @Nullable Chunk output() {
            if (!hasMore()) {
                return null;
            }
            // Or every lane would soon keep room for the largest group.
            totals = totalsBytes > 2 * layout.resultBytes ? new TotalsBuffer(layout.totals) : totals;
            totals.clear();
            totalsBytes = 0;
            int size = 0;
            while (hasMore() && totalsBytes <= layout.resultBytes && size < layout.resultsAtOnce) {
                size += endedTotals != null || !ended.isEmpty() ? appendEnded() : appendInner();
            }
            return size == 0 ? null : totals.chunk(size);
        }

        private int appendEnded() {
            if (endedTotals == null) {
                GroupTable table = ended.remove();
                table.complete();
                endedTotals = table.all();
            }
            if (!endedTotals.next()) {
                endedTotals = null;
                return 0;
            }
            Chunk rows = endedTotals.chunk();
            totals.append(rows, layout.firstRowPosition());
            totalsBytes += rows.byteSize(0, rows.size());
            return rows.size();
        }

        private int appendInner() {
            hasInnerTotals = false;
            return Objects.requireNonNull(inner).appendTotals(totals);
        }

        @Override
        public boolean hasMore() {
            return endedTotals != null || !ended.isEmpty() || hasInnerTotals;
        }
    }

    /** The groups of the whole segments of one morsel. They take no more room than its rows, so they never spill. */
    private final class InnerSegments {
        private final Groups groups = new Groups(layout, memory, 1);
        private final GroupedRows grouped = new GroupedRows();
        private final KeyDecoder decoder = new KeyDecoder();
        private final HashedKeys keys =
                new HashedKeys(IntStream.concat(Arrays.stream(layout.keys), Arrays.stream(boundaries))
                        .toArray());

        /** Replaces the groups by those of so many segments. */
        void add(Chunk rows, int[] bounds, int count) {
            groups.clear();
            if (layout.keys.length == 0) {
                groups.add(rows, grouped.ofRanges(bounds, count));
            } else {
                Chunk inside = rows.slice(bounds[0], bounds[count]);
                groups.add(inside, groups.group(keys.encode(inside).partition(1), 0, grouped));
            }
            groups.states.complete();
        }

        int appendTotals(TotalsBuffer out) {
            groups.appendTotals(0, groups.size(), decoder, out);
            return groups.size();
        }
    }
}
