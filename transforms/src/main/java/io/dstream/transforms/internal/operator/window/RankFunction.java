package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.SegmentPositions;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.List;

/** {@code rank(x)}: one more than the number of smaller values in the segment. A null has no rank. */
final class RankFunction extends BaseWindowFunction {
    RankFunction(int position) {
        super(List.of(Type.INT64), ColumnSubset.of(position));
    }

    @Override
    public long buffers() {
        return 2 * SortOperator.buffers(2) + super.buffers();
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        RowNumbering numbering = new RowNumbering(rows.schema());
        boolean isSegmented = rows.schema().isSegmented();
        Dstream ties = numbering.group(rows, numbering.withinSegments(0), Request.allColumns(rows.schema()), run);
        Projection output = WindowOperator.appending(ties.schema(), types());
        Dstream ranked = new Transform(ties, output.schema()) {
            private final SegmentPositions inSegment = new SegmentPositions();
            private final SegmentPositions amongEquals = new SegmentPositions();
            private final LongColumnBuffer result = new LongColumnBuffer(Type.INT64);

            @Override
            protected Chunk apply(Chunk chunk) {
                LongColumn segments = isSegmented ? (LongColumn) chunk.column(numbering.segment()) : null;
                long[] before = inSegment.of(segments, chunk.size());
                long[] equal = amongEquals.of(chunk);
                long[] ranks = result.resize(chunk.size());
                for (int row = 0; row < chunk.size(); row++) {
                    ranks[row] = before[row] - equal[row] + 1;
                }
                result.addNullsOf(chunk.column(0));
                return output.apply(chunk, result.column());
            }
        };
        return numbering.restore(ranked, new Request(run, ColumnNames.union(new BitSet(), numbering.row())));
    }
}
