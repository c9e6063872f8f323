package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.OpenSegment;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code lag(x, n)} without keys, for any n: the column is held for so many rows, and null where it would come from another segment. */
final class DelayOperator extends BaseOperator {
    private static final int BUFFERS = 6;

    private final int position;
    private final long distance;
    private final Projection output;
    private final PackedRows delayed;
    private final OpenSegment open = new OpenSegment();

    DelayOperator(Schema input, int position, long distance, Projection output, Run run) {
        super(output.schema(), 1);
        this.position = position;
        this.distance = distance;
        this.output = output;
        Schema column = Schema.of(input.field(position));
        this.delayed = new PackedRows(column, Request.allColumns(column), run);
    }

    static ScanStage stage(Schema input, int position, long distance, Field result) {
        Projection output = Projection.from(input).add(result).build();
        return ScanStage.of(
                output.schema(),
                wanted -> ColumnNames.union(output.needs(wanted), position),
                wanted -> Footprint.ofBuffers(BUFFERS),
                (rows, request) -> MorselScan.append(
                        rows, new DelayOperator(input, position, distance, output, request.run()), request.run()));
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new DelayLane();
    }

    @Override
    public void rewind() {
        delayed.close();
        open.forget();
    }

    @Override
    public void close() {
        delayed.close();
    }

    private final class DelayLane implements Lane {
        private final PackedRows.Codec codec = delayed.newCodec();
        private final ColumnBuffer result =
                ColumnBuffer.of(delayed.schema().field(0).type());
        private @Nullable Chunk rows;
        private PackedRows.@Nullable Packed packed;

        /** The rows of the first segment that came before these. */
        private long firstDepth;

        @Override
        public void prepare(Chunk chunk) {
            rows = chunk;
            packed = codec.pack(Chunk.of(delayed.schema(), chunk.column(position)));
        }

        @Override
        public void takeTurn(int turn) {
            Chunk chunk = Objects.requireNonNull(rows);
            delayed.add(Objects.requireNonNull(packed));
            long to = Math.max(delayed.size() - distance, 0);
            long from = Math.max(to - chunk.size(), 0);
            result.clear();
            while (result.size() < chunk.size() - (to - from)) {
                result.appendNull();
            }
            if (from < to) {
                result.append(codec.read(delayed.pieces(from, to), from, to).column(0), 0, (int) (to - from));
                delayed.release(to);
            }
            firstDepth = open.pass(chunk);
        }

        @Override
        public Chunk output() {
            Chunk chunk = Objects.requireNonNull(rows);
            for (int start = 0, end; start < chunk.size(); start = end) {
                end = chunk.segmentEnd(start);
                long lacking = distance - (start == 0 ? firstDepth : 0);
                for (int row = start; row < end && row - start < lacking; row++) {
                    result.setNull(row);
                }
            }
            return output.apply(chunk, result.column());
        }
    }
}
