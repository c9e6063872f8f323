package io.dstream.transforms.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.step.Depths;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.List;

/** {@code row_number()}, from 1. */
final class RowNumber implements GroupFunction {
    @Override
    public List<Type> types() {
        return List.of(Type.INT64);
    }

    @Override
    public BitSet reads() {
        return new BitSet();
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        return new Transform(rows, Beside.results(types())) {
            private final Depths depths = new Depths();
            private final LongColumnBuffer result = new LongColumnBuffer(Type.INT64);

            @Override
            protected Chunk apply(Chunk chunk) {
                long[] before = depths.of(chunk);
                long[] numbers = result.resize(chunk.size());
                for (int row = 0; row < chunk.size(); row++) {
                    numbers[row] = before[row] + 1;
                }
                return Chunk.of(schema(), result.column());
            }
        };
    }
}
