package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.OpenSegment;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates over the last few rows, or lags, without keys. One group would keep just one thread busy in a turn, so each lane takes a copy of
 * the rows before its own, and goes over those again.
 *
 * <p>The copy starts a whole number of frames into its segment, and has at least one. That is where a sum of floats starts afresh, so
 * not even the last bit of a result depends on where morsels are cut.
 */
final class OverlapOperator extends BaseOperator {
    /** Two such frames are still a small part of a morsel. */
    private static final int MOST_ROWS = 1024;

    /** Every lane holds the frames of all calls. */
    private static final int MOST_ROWS_OF_CALLS = 4096;

    private final KernelPlan plan;
    private final int frameRows;
    private final Projection output;
    private final Run run;
    private final OpenSegment open = new OpenSegment();
    private final ChunkBuffer latestRows;

    private OverlapOperator(KernelPlan plan, int frameRows, Projection output, Run run) {
        super(output.schema(), 1);
        this.plan = plan;
        this.frameRows = frameRows;
        this.output = output;
        this.run = run;
        this.latestRows = new ChunkBuffer(plan.input, plan.reads());
    }

    /** Tells whether it should take so many calls, which look back so many rows at some columns. Text could be of any length. */
    static boolean suits(long rows, int calls, Stream<Field> arguments) {
        return rows <= MOST_ROWS
                && rows * calls <= MOST_ROWS_OF_CALLS
                && arguments.noneMatch(field -> WordColumn.hasHandles(field.type()));
    }

    static ScanStage stage(KernelPlan plan, int frameRows, Projection output) {
        int[] reads = plan.reads().stream().toArray();
        long buffers = plan.buffers() + reads.length + 1;
        return ScanStage.of(
                output.schema(),
                wanted -> ColumnNames.union(output.needs(wanted), reads),
                wanted -> Footprint.ofBuffers(buffers).plusBytes(2L * frameRows * Long.BYTES * buffers),
                (rows, request) -> MorselScan.append(
                        rows, new OverlapOperator(plan, frameRows, output, request.run()), request.run()));
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new OverlapLane(morsel);
    }

    @Override
    public void rewind() {
        open.forget();
        latestRows.clear();
    }

    private final class OverlapLane implements Lane {
        private final Morsel morsel;
        private final KernelRunner runner = new KernelRunner(plan, run);

        /** The rows that came before the lane's own, to which {@link #output} adds those. */
        private final ChunkBuffer joined = new ChunkBuffer(plan.input, plan.reads());

        private @Nullable Chunk rows;

        OverlapLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk chunk) {
            rows = chunk;
        }

        @Override
        public void takeTurn(int turn) {
            Chunk chunk = Objects.requireNonNull(rows);
            joined.clear();
            if (open.pass(chunk) > 0) {
                joined.append(latestRows.chunk(), 0, latestRows.size());
            }
            // The next lane needs a whole frame, and the part of one that follows it. A short chunk has only some of
            // that.
            int kept = (int) Math.min(open.rows(), frameRows + open.rows() % frameRows);
            int earlier = Math.max(kept - chunk.size(), 0);
            latestRows.clear();
            if (earlier > 0) {
                latestRows.append(joined.chunk(), joined.size() - earlier, joined.size());
            }
            latestRows.append(chunk, chunk.size() - (kept - earlier), chunk.size());
        }

        @Override
        public Chunk output() {
            Chunk chunk = Objects.requireNonNull(rows);
            int overlap = joined.size();
            joined.append(chunk, 0, chunk.size());
            Lookahead.Answer answer = runner.findAfter(joined.chunk(), overlap);
            Chunk result =
                    output.apply(chunk, answer.columns(overlap, joined.size()).toArray(new Column[0]));
            RowException failure = answer.failure();
            if (failure == null) {
                return result;
            }
            morsel.failAt((int) failure.row() - overlap, failure::at);
            return result.slice(0, (int) failure.row() - overlap);
        }
    }
}
