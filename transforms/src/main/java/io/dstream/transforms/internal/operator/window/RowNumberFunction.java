package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.SegmentPositions;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Transform;
import java.util.List;

/** {@code row_number()}, from 1. It passes on whatever columns it is given. */
public final class RowNumberFunction extends BaseWindowFunction {
    public RowNumberFunction() {
        super(List.of(Type.INT64), ColumnSubset.of());
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        Projection output = WindowOperator.appending(rows.schema(), types());
        return new Transform(rows, output.schema()) {
            private final SegmentPositions depths = new SegmentPositions();
            private final LongColumnBuffer result = new LongColumnBuffer(Type.INT64);

            @Override
            protected Chunk apply(Chunk chunk) {
                long[] before = depths.of(chunk);
                long[] numbers = result.resize(chunk.size());
                for (int row = 0; row < chunk.size(); row++) {
                    numbers[row] = before[row] + 1;
                }
                return output.apply(chunk, result.column());
            }
        };
    }
}
