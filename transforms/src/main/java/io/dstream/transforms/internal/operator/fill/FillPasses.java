package io.dstream.transforms.internal.operator.fill;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.window.KernelPlan;
import io.dstream.transforms.internal.operator.window.ReversedPass;
import io.dstream.transforms.internal.operator.window.WindowOperator;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The passes that fill some columns from other rows: one forward, one backward, or for a line one of each. */
final class FillPasses {
    private static final int BY_ROWS = -1;

    private final StageChain chain;
    private final int[] positions;
    private final int columnCount;
    private final int on;
    private final Timeline timeline;
    private final boolean isLimited;
    private int[] keys;

    /**
     * Plans to add to a chain.
     *
     * @param on the column that distances are measured along, if not along the rows
     * @param within the greatest distance from the value that is taken, or between the two ends of a line
     */
    FillPasses(StageChain chain, int[] positions, int[] keys, @Nullable String on, @Nullable Distance within) {
        this.chain = chain;
        this.positions = positions;
        this.columnCount = chain.schema().size();
        this.keys = keys;
        this.on = on == null ? BY_ROWS : chain.schema().position(on);
        this.timeline = on == null
                ? Timeline.ofRows(within)
                : new Timeline(chain.schema().field(on), within);
        this.isLimited = within != null;
    }

    void fillForward() {
        KernelPlan plan = forwardPlan();
        chain.add(WindowOperator.stage(plan, fillFromNearest(plan)));
    }

    void fillBackward() {
        prepareToReverse();
        KernelPlan plan = new KernelPlan(chain.schema(), keys, true);
        chain.add(Replay.stage(List.of(new UpToNextValue(plan)), fillFromNearest(plan)));
        dropHiddenColumns();
    }

    /** The columns must hold floats or times. */
    void fillAlongLines() {
        prepareToReverse();
        Schema input = chain.schema();
        KernelPlan backward = new KernelPlan(input, keys, true);
        Timeline anyDistance = Timeline.ofRows(null);
        List<Type> types = new ArrayList<>();
        for (int position : positions) {
            for (boolean isOffset : new boolean[] {false, true}) {
                Field field = isOffset ? new Field("offset", Type.INT64) : input.field(position);
                backward.give(backward.add(
                        field,
                        run -> new NearestKernel(anyDistance, isOffset),
                        backward.column(position),
                        stamps(backward)));
                types.add(field.type());
            }
        }
        chain.add(Replay.stage(List.of(new UpToNextValue(backward)), HeldPasses.appending(input, types)));

        KernelPlan forward = new KernelPlan(chain.schema(), keys, false);
        for (int index = 0; index < positions.length; index++) {
            int next = input.size() + 2 * index;
            int[] arguments = {
                forward.column(positions[index]), stamps(forward), forward.column(next), forward.column(next + 1)
            };
            forward.give(forward.add(input.field(positions[index]), run -> new LineKernel(timeline), arguments));
        }
        chain.add(WindowOperator.stage(forward, replacing()));
        dropHiddenColumns();
    }

    private void dropHiddenColumns() {
        if (chain.schema().size() > columnCount) {
            chain.keep(IntStream.range(0, columnCount));
        }
    }

    private KernelPlan forwardPlan() {
        KernelPlan plan = new KernelPlan(chain.schema(), keys, false);
        if (on != BY_ROWS) {
            plan.times(on);
        }
        return plan;
    }

    /** Checks the order of the times, which a pass in reverse does not, and replaces costly keys by numbers. */
    private void prepareToReverse() {
        KernelPlan plan = forwardPlan();
        Projection.Builder output = Projection.from(chain.schema());
        if (plan.hasCostlyKeys()) {
            keys = plan.giveGroupNumbers(output);
        }
        if (on != BY_ROWS || plan.hasCostlyKeys()) {
            chain.add(WindowOperator.stage(plan, output.build()));
        }
    }

    private int stamps(KernelPlan plan) {
        return on == BY_ROWS ? plan.rowNumbers() : plan.times(on);
    }

    private Projection fillFromNearest(KernelPlan plan) {
        for (int position : positions) {
            int[] arguments =
                    isLimited ? new int[] {plan.column(position), stamps(plan)} : new int[] {plan.column(position)};
            plan.give(plan.add(chain.schema().field(position), run -> new NearestKernel(timeline, false), arguments));
        }
        return replacing();
    }

    private Projection replacing() {
        Projection.Builder output = Projection.from(chain.schema());
        for (int position : positions) {
            output.replace(position, chain.schema().field(position));
        }
        return output.build();
    }

    /** Without keys, only the rows of the last gap wait. */
    private final class UpToNextValue extends ReversedPass {
        UpToNextValue(KernelPlan plan) {
            super(plan);
        }

        @Override
        public boolean looksNear() {
            return keys.length == 0;
        }

        @Override
        public long waiting(Chunk rows, long before) {
            int gapStart = looksNear() ? rows.size() : 0;
            for (int position : positions) {
                int start = gapStart == 0 ? 0 : rows.size();
                while (start > 0 && Timeline.isMissing(rows.column(position), start - 1)) {
                    start--;
                }
                gapStart = Math.min(gapStart, start);
            }
            return gapStart == 0 ? before + rows.size() : rows.size() - gapStart;
        }
    }
}
