package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.Timeline;
import java.util.Arrays;
import java.util.List;

/** Numbers segments. Each lane finds where they start within its rows, and the first turn settles the edge with the rows before. */
final class SegmentOperator extends BaseOperator {
    private final int[] keyPositions;
    private final int[] timePositions;
    private final List<Timeline> timelines;
    private final ReturningKeyDetector returningKeys;

    // As the latest turn left them.
    private final ColumnBuffer[] lastKeys;
    private final GapDetector[] lastTimes;
    private long segment = 1;
    private long rowsBefore;

    SegmentOperator(Schema schema, int[] keyPositions, int[] timePositions, List<Timeline> timelines, Run run) {
        super(schema, 1 + ReturningKeyDetector.turns(keyPositions, run));
        this.keyPositions = keyPositions;
        this.timePositions = timePositions;
        this.timelines = timelines;
        this.returningKeys = new ReturningKeyDetector(keyPositions, run);
        this.lastTimes = newGapDetectors();
        this.lastKeys = new ColumnBuffer[keyPositions.length];
        for (int key = 0; key < lastKeys.length; key++) {
            lastKeys[key] = ColumnBuffer.of(schema.field(keyPositions[key]).type());
        }
    }

    private GapDetector[] newGapDetectors() {
        GapDetector[] detectors = new GapDetector[timelines.size()];
        for (int gap = 0; gap < detectors.length; gap++) {
            detectors[gap] = new GapDetector(timelines.get(gap));
        }
        return detectors;
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new SegmentLane(morsel);
    }

    @Override
    public void rewind() {
        segment = 1;
        rowsBefore = 0;
        returningKeys.forget();
        Arrays.stream(lastKeys).forEach(ColumnBuffer::clear);
        Arrays.stream(lastTimes).forEach(GapDetector::forget);
    }

    private final class SegmentLane implements Lane {
        private final Morsel morsel;
        private final GapDetector[] pauses = newGapDetectors();
        private final ReturningKeyDetector.Keys keys = returningKeys.new Keys();
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
        private Chunk chunk = Chunk.of(Schema.of());
        private long[] marks = {};
        private int marked;
        private int goodRows;
        private long segmentBefore;
        private long firstRow;

        SegmentLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk rows) {
            chunk = rows;
            goodRows = rows.size();
            marks = numbers.resize(goodRows);
            Arrays.fill(marks, 0, goodRows, 0);
            for (int position : keyPositions) {
                markChanges(rows.column(position));
            }
            for (int gap = 0; gap < pauses.length; gap++) {
                pauses[gap].forget();
                failIfBackward(gap, pauses[gap].mark(rows.column(timePositions[gap]), marks));
            }
            marked = keys.find(rows, marks) - 1;
            if (pauses.length > 0) {
                marked = countMarks();
            }
        }

        private void markChanges(Column key) {
            if (key instanceof LongColumn longs && !key.mayHaveNulls()) {
                markChangedLongs(longs, marks);
            } else {
                markChangedKeys(key, marks);
            }
        }

        private int countMarks() {
            int count = 0;
            for (int row = 0; row < chunk.size(); row++) {
                count += Long.signum(marks[row]);
            }
            return count;
        }

        @Override
        public void takeTurn(int turn) {
            if (turn == 0) {
                settleEdge();
            } else {
                keys.watch(turn - 1);
            }
        }

        private void settleEdge() {
            boolean isNewKey = false;
            for (int key = 0; key < lastKeys.length; key++) {
                Column column = chunk.column(keyPositions[key]);
                isNewKey |= rowsBefore > 0 && !column.sameKey(0, lastKeys[key].column(), 0);
                lastKeys[key].clear();
                lastKeys[key].append(column, column.size() - 1, column.size());
            }
            if (isNewKey) {
                mark(0, GapDetector.NEW_KEY);
            }
            for (int gap = 0; gap < pauses.length; gap++) {
                mendPause(gap, isNewKey);
            }
            firstRow = rowsBefore;
            segmentBefore = segment;
            segment += marked;
            rowsBefore += chunk.size();
        }

        private void mendPause(int gap, boolean isNewKey) {
            GapDetector before = lastTimes[gap];
            if (isNewKey) {
                before.forget();
            }
            int row = pauses[gap].firstTimeOfFirstKey();
            if (row >= 0) {
                long time = Ordinals.of(chunk.column(timePositions[gap]), row);
                if (before.isBackward(time)) {
                    failIfBackward(gap, row);
                } else if (before.isAfterPause(time)) {
                    mark(row, GapDetector.AFTER_PAUSE);
                }
            }
            before.moveTo(pauses[gap]);
        }

        private void mark(int row, long cause) {
            marked += marks[row] == 0 ? 1 : 0;
            marks[row] |= cause;
        }

        private void failIfBackward(int gap, int row) {
            if (row < goodRows) {
                goodRows = row;
                String column = schema.field(timePositions[gap]).name();
                String problem = "time runs backward, to "
                        + chunk.column(timePositions[gap]).text(row)
                        + ". A gap needs the rows of each key in order of time.";
                morsel.failAt(row, number -> RowException.inColumn(number, column, problem));
            }
        }

        @Override
        public Chunk output() {
            keys.report(goodRows, firstRow, morsel);
            number(marks, chunk.size(), segmentBefore);
            Column[] columns = Arrays.copyOf(chunk.columns(), schema.size());
            Arrays.fill(columns, chunk.schema().size(), columns.length, numbers.column());
            Chunk numbered = Chunk.of(schema, chunk.size(), columns, numbers.column());
            return goodRows == chunk.size() ? numbered : numbered.slice(0, goodRows);
        }
    }

    /** Turns marks into the numbers of segments. */
    private static void number(long[] marks, int size, long first) {
        long current = first;
        for (int row = 0; row < size; row++) {
            current += Long.signum(marks[row]);
            marks[row] = current;
        }
    }

    private static void markChangedLongs(LongColumn key, long[] marks) {
        for (int row = 1; row < key.size(); row++) {
            long difference = key.raw(row) ^ key.raw(row - 1);
            marks[row] |= (difference | -difference) >>> (Long.SIZE - 1);
        }
    }

    private static void markChangedKeys(Column key, long[] marks) {
        for (int row = 1; row < key.size(); row++) {
            if (!key.sameKey(row, key, row - 1)) {
                marks[row] = GapDetector.NEW_KEY;
            }
        }
    }
}
