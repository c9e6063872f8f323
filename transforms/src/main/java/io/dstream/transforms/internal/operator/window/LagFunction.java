package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.SegmentPositions;
import io.dstream.transforms.step.Transform;
import java.util.List;

/** {@code lag(x, n)}: the column, delayed in a queue, and null where it would come from an earlier segment. */
final class LagFunction extends BaseWindowFunction {
    private final long distance;

    LagFunction(int position, Type type, long distance) {
        super(List.of(type), ColumnSubset.of(position));
        this.distance = distance;
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        return new Transform(rows, WindowOperator.results(types())) {
            private final RowQueue delayed = new RowQueue(schema(), Request.allColumns(schema()), run);
            private final SegmentPositions depths = new SegmentPositions();
            private final ColumnBuffer result = ColumnBuffer.of(types().get(0));

            @Override
            protected Chunk apply(Chunk chunk) {
                result.clear();
                for (long lacking = Math.min(distance - delayed.size(), chunk.size()); lacking > 0; lacking--) {
                    result.appendNull();
                }
                delayed.add(Chunk.of(schema(), chunk.column(0)));
                while (result.size() < chunk.size()) {
                    Column values = delayed.take(chunk.size() - result.size()).column(0);
                    result.append(values, 0, values.size());
                }
                long[] before = depths.of(chunk);
                for (int row = 0; row < chunk.size(); row++) {
                    if (before[row] < distance) {
                        result.setNull(row);
                    }
                }
                return Chunk.of(schema(), result.column());
            }

            @Override
            protected void release() {
                delayed.close();
                super.release();
            }
        };
    }
}
