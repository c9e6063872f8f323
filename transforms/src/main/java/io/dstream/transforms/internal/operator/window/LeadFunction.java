package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.RowPicks;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.SegmentPositions;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each row some columns of a row at or after it in its segment, or nulls. It holds no rows, and just counts them. */
public abstract class LeadFunction extends BaseWindowFunction {
    /** Where the columns are among those that it reads. */
    private final int[] positions;

    private LeadFunction(Schema input, int... positions) {
        super(
                Arrays.stream(positions)
                        .mapToObj(position -> input.field(position).type())
                        .toList(),
                ColumnSubset.of(positions));
        this.positions = reads().indexesOf(positions);
    }

    /** Returns {@code lead(x, n)}. */
    static WindowFunction lead(Schema input, int position, long distance) {
        return new LeadFunction(input, position) {
            @Override
            long answers(Column values, int row, long waiting) {
                return waiting > distance ? 1 : 0;
            }
        };
    }

    /** Returns the columns of the nearest row in which the first of them is not missing. */
    public static WindowFunction nextPresent(Schema input, int... positions) {
        return new LeadFunction(input, positions) {
            @Override
            long answers(Column values, int row, long waiting) {
                return Timeline.isMissing(values, row) ? 0 : waiting;
            }
        };
    }

    /** Returns for how many of the rows that wait, from the oldest up to itself, a row is the answer. */
    abstract long answers(Column values, int row, long waiting);

    @Override
    public final boolean repeats() {
        return true;
    }

    @Override
    public final Dstream open(Dstream rows, Run run) {
        return new Scout(rows);
    }

    private final class Scout extends Transform {
        private final SegmentPositions depths = new SegmentPositions();
        private final RowPicks picks = new RowPicks();
        private final ColumnBuffer[] buffers =
                types().stream().map(ColumnBuffer::of).toArray(ColumnBuffer[]::new);
        private final LongColumnBuffer counts = new LongColumnBuffer(Type.INT64);
        private long waiting;

        Scout(Dstream rows) {
            super(
                    rows,
                    WindowOperator.results(Stream.concat(types().stream(), Stream.of(Type.INT64))
                            .toList()));
        }

        @Override
        protected @Nullable Chunk produce() {
            Chunk chunk = nextInput();
            if (chunk == null && waiting == 0) {
                return null;
            }
            picks.clear();
            counts.clear();
            if (chunk == null) {
                answer(RowPicks.NONE, waiting);
            } else {
                scan(chunk.column(positions[0]), depths.of(chunk));
            }
            Column[] columns = new Column[positions.length + 1];
            for (int index = 0; index < positions.length; index++) {
                Column values = chunk == null ? Column.of(types().get(index)) : chunk.column(positions[index]);
                columns[index] = picks.from(values, buffers[index]);
            }
            columns[positions.length] = counts.column();
            return Chunk.of(schema(), columns);
        }

        private void scan(Column values, long[] before) {
            for (int row = 0; row < values.size(); row++) {
                if (before[row] == 0) {
                    answer(RowPicks.NONE, waiting);
                }
                answer(row, answers(values, row, ++waiting));
            }
        }

        private void answer(int row, long count) {
            if (count > 0) {
                picks.add(row);
                counts.append(count);
                waiting -= count;
            }
        }
    }
}
