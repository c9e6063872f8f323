package io.dstream.transforms.internal.operator.fill;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.RowPicks;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.SegmentPositions;
import io.dstream.transforms.internal.operator.window.BaseWindowFunction;
import io.dstream.transforms.internal.operator.window.ColumnSubset;
import io.dstream.transforms.internal.operator.window.LeadFunction;
import io.dstream.transforms.internal.operator.window.RowNumberFunction;
import io.dstream.transforms.internal.operator.window.TimeOrderOperator;
import io.dstream.transforms.internal.operator.window.WindowFunction;
import io.dstream.transforms.internal.operator.window.WindowOperator;
import io.dstream.transforms.step.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the missing values of a column from the nearest rows that have one. A value that it cannot fill stays as it is. */
public final class FillFunction extends BaseWindowFunction {
    /** Where a value comes from. */
    public enum Way {
        /** The nearest row before. */
        FORWARD,
        /** The nearest row after. */
        BACKWARD,
        /** The line between the two. */
        LINEAR
    }

    private static final int BY_ROWS = -1;

    private final int position;
    private final Way way;
    private final int on;
    private final Timeline timeline;

    /** Whether a row with no time can neither give nor take a value. */
    private final boolean needsTimes;

    /**
     * Fits it to a column, which for a line must hold floats or times.
     *
     * @param on the column that distances are measured along, if not along the rows
     * @param within the greatest distance from the value that is taken, or between the two ends of a line
     */
    FillFunction(Schema input, int position, Way way, @Nullable String on, @Nullable Distance within) {
        super(
                List.of(input.field(position).type()),
                on == null ? ColumnSubset.of(position) : ColumnSubset.of(position, input.position(on)));
        this.position = position;
        this.way = way;
        this.on = on == null ? BY_ROWS : input.position(on);
        this.timeline = new Timeline(on == null ? new Field("row", Type.INT64) : input.field(on), within);
        this.needsTimes = within != null || way == Way.LINEAR;
    }

    @Override
    public long buffers() {
        return (way == Way.FORWARD ? 3 : 8) * super.buffers() / 2;
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        int values = reads().indexOf(position);
        int times = on == BY_ROWS ? rows.schema().size() : reads().indexOf(on);
        Dstream timed = on == BY_ROWS ? new RowNumberFunction().open(rows, run) : new TimeOrderOperator(rows, times);
        if (way == Way.FORWARD) {
            return new Filler(timed, values, times);
        }
        WindowFunction next = LeadFunction.nextPresent(timed.schema(), values, times);
        return new Filler(
                WindowOperator.append(timed, Request.allColumns(timed.schema()), List.of(next), run), values, times);
    }

    /** Unless it fills forward, the last two columns of its input are the next value and its time. */
    private final class Filler extends Transform {
        private final Type type = types().get(0);
        private final int valuePosition;
        private final int timePosition;
        private final SegmentPositions depths = new SegmentPositions();
        private final RowPicks picks = new RowPicks();
        private final ColumnBuffer result = ColumnBuffer.of(type);

        /** The chunk's own values, the last one from earlier chunks, and those that are taken from later or worked out. */
        private final ColumnBuffer candidates = ColumnBuffer.of(type);

        private final ColumnBuffer carried = ColumnBuffer.of(type);

        // Where the values on either side of the row at hand are among the candidates.
        private int previous = RowPicks.NONE;
        private int next;

        private long previousTime;
        private long previousOrdinal;

        Filler(Dstream rows, int valuePosition, int timePosition) {
            super(rows, WindowOperator.results(types()));
            this.valuePosition = valuePosition;
            this.timePosition = timePosition;
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            Column values = chunk.column(valuePosition);
            Column times = chunk.column(timePosition);
            startOn(values);
            long[] before = depths.of(chunk);
            for (int row = 0; row < chunk.size(); row++) {
                if (before[row] == 0) {
                    previous = RowPicks.NONE;
                    next = RowPicks.NONE;
                }
                boolean isTimed = !Timeline.isMissing(times, row);
                long time = isTimed ? Ordinals.of(times, row) : 0;
                if (Timeline.isMissing(values, row)) {
                    int found = isTimed || !needsTimes ? find(chunk, row, time) : RowPicks.NONE;
                    picks.add(found == RowPicks.NONE ? row : found);
                } else {
                    picks.add(row);
                    previous = isTimed || !needsTimes ? row : RowPicks.NONE;
                    previousTime = time;
                    previousOrdinal = way == Way.LINEAR ? Ordinals.of(values, row) : 0;
                    next = RowPicks.NONE;
                }
            }
            return Chunk.of(schema(), picks.from(candidates.column(), result));
        }

        private void startOn(Column values) {
            carried.clear();
            if (previous != RowPicks.NONE) {
                carried.append(candidates.column(), previous, previous + 1);
                previous = values.size();
            }
            candidates.clear();
            candidates.append(values, 0, values.size());
            candidates.append(carried.column(), 0, carried.size());
            next = RowPicks.NONE;
            picks.clear();
        }

        /** Returns the candidate for a missing value, if there is one. */
        private int find(Chunk chunk, int row, long time) {
            if (way == Way.FORWARD) {
                return isNear(previousTime, time) ? previous : RowPicks.NONE;
            }
            Column nextValues = chunk.column(chunk.schema().size() - 2);
            Column nextTimes = chunk.column(chunk.schema().size() - 1);
            if (nextValues.isNull(row) || (needsTimes && Timeline.isMissing(nextTimes, row))) {
                return RowPicks.NONE;
            }
            long nextTime = needsTimes ? Ordinals.of(nextTimes, row) : time;
            if (way == Way.LINEAR) {
                boolean isBridged = previous != RowPicks.NONE && isNear(previousTime, nextTime);
                return isBridged ? interpolate(Ordinals.of(nextValues, row), time, nextTime) : RowPicks.NONE;
            }
            if (next == RowPicks.NONE) {
                next = candidates.size();
                candidates.append(nextValues, row, row + 1);
            }
            return isNear(time, nextTime) ? next : RowPicks.NONE;
        }

        private boolean isNear(long from, long to) {
            return !needsTimes || !timeline.isBeyondReach(from, to);
        }

        private int interpolate(long nextOrdinal, long time, long nextTime) {
            double share = time == previousTime
                    ? 0
                    : timeline.distance(previousTime, time) / timeline.distance(previousTime, nextTime);
            if (candidates instanceof DoubleColumnBuffer floats) {
                double value = AggregateMath.between(
                        Doubles.ofOrderKey(previousOrdinal), Doubles.ofOrderKey(nextOrdinal), share);
                floats.append(type.kind() == Type.Kind.FLOAT32 ? (float) value : value);
            } else {
                ((LongColumnBuffer) candidates).append(AggregateMath.between(previousOrdinal, nextOrdinal, share));
            }
            return candidates.size() - 1;
        }
    }
}
