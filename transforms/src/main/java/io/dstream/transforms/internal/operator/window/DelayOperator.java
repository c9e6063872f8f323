package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import io.dstream.transforms.internal.operator.window.held.SegmentEdges;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code lag(x, n)} without keys, for any n: the column is held for so many rows, and null where it would come from another segment. */
final class DelayOperator implements MorselOperator {
    private static final int BUFFERS = 6;

    private final int position;
    private final long distance;
    private final Projection output;
    private final PackedRows delayed;

    // Carried in the turn: the latest segment, and how many rows it has.
    private long segment;
    private long depth;

    DelayOperator(Schema input, int position, long distance, Projection output, Run run) {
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
    public Schema schema() {
        return output.schema();
    }

    @Override
    public int turns() {
        return 1;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new DelayLane();
    }

    @Override
    public void rewind() {
        delayed.close();
        depth = 0;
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
            boolean isSegmented = chunk.schema().isSegmented();
            firstDepth = isSegmented && chunk.segments().raw(0) != segment ? 0 : depth;
            int lastStart = SegmentEdges.lastStart(chunk);
            depth = (lastStart == 0 ? firstDepth : 0) + chunk.size() - lastStart;
            segment = isSegmented ? chunk.segments().raw(lastStart) : 0;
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
